#pragma once

#include "ui/viewport/gl_functions.hpp"

class QColor;
class QMatrix4x4;
class QVector3D;

namespace weft::ui {

/// surface.vert and a fragment shader, from resources/shaders.
class GlProgram {
public:
    /// Throws std::runtime_error with the compiler's log.
    GlProgram(Gl& gl, const char* fragmentFile);
    ~GlProgram();
    GlProgram(const GlProgram&) = delete;
    GlProgram& operator=(const GlProgram&) = delete;

    void bind();
    // These set a uniform of the bound program, and ignore one that it does not have.
    void set(const char* uniform, int value);
    void set(const char* uniform, float value);
    void set(const char* uniform, float x, float y);
    void set(const char* uniform, const QVector3D& value);
    void set(const char* uniform, const QColor& value);
    void set(const char* uniform, const QMatrix4x4& value);

private:
    /// Returns the compiler's log.
    std::string attach(GLenum stage, const QByteArray& source);
    [[nodiscard]] GLint find(const char* uniform) const;

    Gl& gl_;
    GLuint program_;
};

}  // namespace weft::ui
