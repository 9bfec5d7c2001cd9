#include "ui/export/offscreen_gl.hpp"

#include <QGuiApplication>
#include <QOffscreenSurface>
#include <QOpenGLContext>

#include "ui/export/interruptions.hpp"

namespace weft::ui {
namespace {

QSurfaceFormat wantedFormat() {
    QSurfaceFormat format(QSurfaceFormat::DeprecatedFunctions);  // for wide lines
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    return format;
}

class DisplayContext final : public GlContext {
public:
    bool open(QOffscreenSurface& surface) {
        context_.setFormat(wantedFormat());
        return context_.create() && !context_.isOpenGLES() &&
               context_.format().version() >= wantedFormat().version() && context_.makeCurrent(&surface);
    }
    [[nodiscard]] QFunctionPointer find(const char* function) const override {
        return context_.getProcAddress(function);
    }

private:
    QOpenGLContext context_;
};

}  // namespace

OffscreenGl::OffscreenGl() : surface_(std::make_unique<QOffscreenSurface>()) {
    surface_->setFormat(wantedFormat());
    surface_->create();
}

OffscreenGl::~OffscreenGl() = default;

std::unique_ptr<GlContext> OffscreenGl::makeContext() const {
    if (QGuiApplication::platformName() == "offscreen") {
        if (auto context = makeEglContext()) return context;
    }
    if (auto context = std::make_unique<DisplayContext>(); context->open(*surface_)) return context;
    throw Unavailable(
        "the 3D view cannot be drawn, as there is no OpenGL 3.3 here. Update the graphics driver; or on "
        "Linux "
        "install Mesa (libegl-mesa0 and libgl1-mesa-dri), or put `xvfb-run -a` before the command");
}

}  // namespace weft::ui
