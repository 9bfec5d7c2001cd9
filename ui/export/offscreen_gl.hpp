#pragma once

#include <QtGlobal>
#include <memory>

class QOffscreenSurface;

namespace weft::ui {

/// OpenGL 3.3, current on the thread that made it for as long as it lives.
class GlContext {
public:
    virtual ~GlContext() = default;
    [[nodiscard]] virtual QFunctionPointer find(const char* function) const = 0;
};

/// The way to OpenGL without a window. It is made and destroyed on the main thread, and used on any.
class OffscreenGl {
public:
    OffscreenGl();
    ~OffscreenGl();

    /// Throws Unavailable.
    [[nodiscard]] std::unique_ptr<GlContext> makeContext() const;

private:
    std::unique_ptr<QOffscreenSurface> surface_;
};

/// Needs no display. Null if no driver offers one.
std::unique_ptr<GlContext> makeEglContext();

}  // namespace weft::ui
