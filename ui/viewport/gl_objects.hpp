#pragma once

#include <QOpenGLBuffer>
#include <QOpenGLFunctions_3_3_Core>
#include <QOpenGLShaderProgram>
#include <QOpenGLTexture>
#include <QOpenGLVertexArrayObject>
#include <array>
#include <span>

#include "core/mesh/mesh.hpp"

// Owners of OpenGL objects. Each is made, used and destroyed with the viewport's context current.

namespace weft::ui {

using Gl = QOpenGLFunctions_3_3_Core;

/// From two files in resources/shaders. Throws std::runtime_error with the compiler's log.
void buildProgram(QOpenGLShaderProgram& program, const QString& vertexFile, const QString& fragmentFile);

/// Vertices with the attributes of surface.vert, and triangles between them.
class GlMesh {
public:
    explicit GlMesh(Gl& gl);

    void setPositions(std::span<const QVector3D> positions);
    void setNormals(std::span<const QVector3D> normals);
    /// Empty switches the attribute off.
    void setValues(std::span<const float> values);
    void setTriangles(std::span<const Triangle> triangles);

    void drawTriangles() { drawTriangles(0, triangleCount_); }
    void drawTriangles(std::size_t first, std::size_t count);
    /// All vertices in order, as GL_POINTS, GL_LINES and so on.
    void drawVertices(GLenum primitive);

private:
    void setAttribute(GLuint attribute, int components, const void* data, std::size_t count);

    Gl& gl_;
    QOpenGLVertexArrayObject array_;
    std::array<QOpenGLBuffer, 3> attributes_;
    QOpenGLBuffer indices_{QOpenGLBuffer::IndexBuffer};
    std::size_t vertexCount_ = 0;
    std::size_t triangleCount_ = 0;
};

/// Of radius 1, about the origin.
void makeSphere(GlMesh& mesh);
/// From -1 to 1 in x and y.
void makeSquare(GlMesh& mesh);

/// The depth of the scene as the light sees it.
class ShadowMap {
public:
    ShadowMap(Gl& gl, int size);
    ~ShadowMap();
    ShadowMap(const ShadowMap&) = delete;
    ShadowMap& operator=(const ShadowMap&) = delete;

    /// Clears it and makes it the target of drawing.
    void begin();
    void bind(GLuint unit) { depth_.bind(unit); }

private:
    Gl& gl_;
    QOpenGLTexture depth_{QOpenGLTexture::Target2D};
    GLuint framebuffer_ = 0;
};

}  // namespace weft::ui
