#include "ui/export/offscreen_gl.hpp"

#ifndef WEFT_EGL

std::unique_ptr<weft::ui::GlContext> weft::ui::makeEglContext() {
    return nullptr;
}

#else

#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <array>
#include <vector>

namespace weft::ui {
namespace {

/// Each device that a driver lists, such as a server's GPU, and then Mesa's own choice.
std::vector<EGLDisplay> candidateDisplays() {
    std::array<EGLDeviceEXT, 16> devices{};
    EGLint count = 0;
    const auto list = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
    if (list == nullptr || list(devices.size(), devices.data(), &count) == EGL_FALSE) count = 0;
    std::vector<EGLDisplay> displays;
    displays.reserve(count + 1);
    for (EGLint i = 0; i < count; ++i)
        displays.push_back(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], nullptr));
    displays.push_back(eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr));
    return displays;
}

/// Its display stays initialised, since all contexts of a process share that.
class EglContext final : public GlContext {
public:
    explicit EglContext(EGLDisplay display) : display_(display) {}
    ~EglContext() override {
        eglReleaseThread();
        if (context_ != EGL_NO_CONTEXT) eglDestroyContext(display_, context_);
    }
    EglContext(const EglContext&) = delete;
    EglContext& operator=(const EglContext&) = delete;

    bool open() {
        constexpr std::array<EGLint, 5> kCore33{EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3,
                                                EGL_NONE};
        if (eglInitialize(display_, nullptr, nullptr) == EGL_FALSE || eglBindAPI(EGL_OPENGL_API) == EGL_FALSE)
            return false;
        context_ = eglCreateContext(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, kCore33.data());
        return context_ != EGL_NO_CONTEXT &&
               eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_TRUE;
    }
    [[nodiscard]] QFunctionPointer find(const char* function) const override {
        return eglGetProcAddress(function);
    }

private:
    EGLDisplay display_;
    EGLContext context_ = EGL_NO_CONTEXT;
};

}  // namespace

std::unique_ptr<GlContext> makeEglContext() {
    for (EGLDisplay display : candidateDisplays()) {
        if (auto context = std::make_unique<EglContext>(display); context->open()) return context;
    }
    return nullptr;
}

}  // namespace weft::ui

#endif
