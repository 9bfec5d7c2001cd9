#include "ui/viewport/opengl_support.hpp"

#include <QGuiApplication>
#include <QOpenGLContext>
#include <QSurfaceFormat>

namespace weft::ui {

void requestOpenGl() {
    QSurfaceFormat format;
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    format.setDepthBufferSize(24);
    QSurfaceFormat::setDefaultFormat(format);
    QCoreApplication::setAttribute(Qt::AA_ShareOpenGLContexts);  // or each re-docking rebuilds the context
}

QString whyNoOpenGl() {
    const QOpenGLContext* shared = QOpenGLContext::globalShareContext();
    const QString platform = QGuiApplication::platformName();
    if (shared == nullptr || !shared->isValid() || platform == "offscreen") {
        return QString("The 3D view needs OpenGL 3.3, and this display (%1) has no OpenGL.").arg(platform);
    }
    const auto [major, minor] = shared->format().version();
    if (!shared->isOpenGLES() && std::pair(major, minor) >= std::pair(3, 3)) return {};
    return QString("The 3D view needs OpenGL 3.3, but the graphics driver offers only %1 %2.%3.")
        .arg(shared->isOpenGLES() ? "OpenGL ES" : "OpenGL")
        .arg(major)
        .arg(minor);
}

}  // namespace weft::ui
