#pragma once

#include <QImage>
#include <QVector3D>
#include <array>
#include <span>

#include "core/mesh/mesh.hpp"
#include "ui/viewport/gl_functions.hpp"

// Owners of OpenGL objects. Each is made, used and destroyed with its context current.

namespace weft::ui {

/// A buffer, a texture, or any other object that OpenGL numbers.
class GlName {
public:
    using Maker = decltype(Gl::glGenBuffers);
    using Deleter = decltype(Gl::glDeleteBuffers);

    GlName(Maker make, Deleter deleter) : delete_(deleter) { make(1, &name_); }
    ~GlName() { delete_(1, &name_); }
    GlName(const GlName&) = delete;
    GlName& operator=(const GlName&) = delete;

    [[nodiscard]] GLuint operator*() const { return name_; }

private:
    Deleter delete_;
    GLuint name_ = 0;
};

struct GlBuffer : GlName {
    explicit GlBuffer(Gl& gl) : GlName(gl.glGenBuffers, gl.glDeleteBuffers) {}
};

class GlTexture : public GlName {
public:
    /// A 2-D texture is clamped at its edges, and sampled with `filter`.
    GlTexture(Gl& gl, GLenum target, GLint filter = GL_NEAREST);

    void bind(GLuint unit = 0);

private:
    Gl& gl_;
    GLenum target_;
};

/// Colour and depth to draw into.
class GlFramebuffer : public GlName {
public:
    /// Throws std::runtime_error if the driver has no room for it.
    GlFramebuffer(Gl& gl, QSize size, int samples);

    [[nodiscard]] QSize size() const { return size_; }
    /// Only without multisampling.
    [[nodiscard]] QImage read() const;

private:
    Gl& gl_;
    QSize size_;
    GlName colour_;
    GlName depth_;
};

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
    GlName array_;
    std::array<GlBuffer, 3> attributes_;
    GlBuffer indices_;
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

    /// Clears it and makes it the target of drawing.
    void begin();
    void bind(GLuint unit) { depth_.bind(unit); }

private:
    Gl& gl_;
    int size_;
    GlTexture depth_;
    GlName framebuffer_;
};

}  // namespace weft::ui
