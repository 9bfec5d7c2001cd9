#include "ui/viewport/gl_objects.hpp"

#include <cmath>
#include <numbers>
#include <stdexcept>
#include <vector>

namespace weft::ui {

GlTexture::GlTexture(Gl& gl, GLenum target, GLint filter)
    : GlName(gl.glGenTextures, gl.glDeleteTextures), gl_(gl), target_(target) {
    bind();
    if (target != GL_TEXTURE_2D) return;
    for (const GLenum which : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
        gl_.glTexParameteri(target, which, filter);
    for (const GLenum which : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
        gl_.glTexParameteri(target, which, GL_CLAMP_TO_EDGE);
}

void GlTexture::bind(GLuint unit) {
    gl_.glActiveTexture(GL_TEXTURE0 + unit);
    gl_.glBindTexture(target_, **this);
}

GlFramebuffer::GlFramebuffer(Gl& gl, QSize size, int samples)
    : GlName(gl.glGenFramebuffers, gl.glDeleteFramebuffers),
      gl_(gl),
      size_(size),
      colour_(gl.glGenRenderbuffers, gl.glDeleteRenderbuffers),
      depth_(gl.glGenRenderbuffers, gl.glDeleteRenderbuffers) {
    GLint mostSamples = 0;
    gl.glGetIntegerv(GL_MAX_SAMPLES, &mostSamples);
    const auto attach = [&](GLenum attachment, const GlName& buffer, GLenum format) {
        gl.glBindRenderbuffer(GL_RENDERBUFFER, *buffer);
        gl.glRenderbufferStorageMultisample(GL_RENDERBUFFER, std::min(samples, mostSamples), format,
                                            size.width(), size.height());
        gl.glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, *buffer);
    };
    gl.glBindFramebuffer(GL_FRAMEBUFFER, **this);
    attach(GL_COLOR_ATTACHMENT0, colour_, GL_RGBA8);
    attach(GL_DEPTH_STENCIL_ATTACHMENT, depth_, GL_DEPTH24_STENCIL8);
    if (gl.glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        throw std::runtime_error("the graphics driver has no room for the picture");
}

QImage GlFramebuffer::read() const {
    QImage image(size_, QImage::Format_RGBA8888_Premultiplied);
    if (image.isNull()) throw std::bad_alloc();
    gl_.glBindFramebuffer(GL_FRAMEBUFFER, **this);
    gl_.glReadPixels(0, 0, size_.width(), size_.height(), GL_RGBA, GL_UNSIGNED_BYTE, image.bits());
    return std::move(image).mirrored();
}

GlMesh::GlMesh(Gl& gl)
    : gl_(gl),
      array_(gl.glGenVertexArrays, gl.glDeleteVertexArrays),
      attributes_{GlBuffer(gl), GlBuffer(gl), GlBuffer(gl)},
      indices_(gl) {}

void GlMesh::setPositions(std::span<const QVector3D> positions) {
    vertexCount_ = positions.size();
    setAttribute(0, 3, positions.data(), positions.size());
}

void GlMesh::setNormals(std::span<const QVector3D> normals) {
    setAttribute(1, 3, normals.data(), normals.size());
}

void GlMesh::setValues(std::span<const float> values) {
    setAttribute(2, 1, values.data(), values.size());
}

void GlMesh::setTriangles(std::span<const Triangle> triangles) {
    triangleCount_ = triangles.size();
    gl_.glBindVertexArray(*array_);
    gl_.glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, *indices_);
    gl_.glBufferData(GL_ELEMENT_ARRAY_BUFFER, static_cast<GLsizeiptr>(triangles.size_bytes()),
                     triangles.data(), GL_STATIC_DRAW);
}

void GlMesh::drawTriangles(std::size_t first, std::size_t count) {
    gl_.glBindVertexArray(*array_);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes a buffer offset as a pointer.
    const auto* offset = reinterpret_cast<const void*>(first * sizeof(Triangle));
    gl_.glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(3 * count), GL_UNSIGNED_INT, offset);
}

void GlMesh::drawVertices(GLenum primitive) {
    gl_.glBindVertexArray(*array_);
    gl_.glDrawArrays(primitive, 0, static_cast<GLsizei>(vertexCount_));
}

void GlMesh::setAttribute(GLuint attribute, int components, const void* data, std::size_t count) {
    gl_.glBindVertexArray(*array_);
    if (count == 0) return gl_.glDisableVertexAttribArray(attribute);
    gl_.glBindBuffer(GL_ARRAY_BUFFER, *attributes_[attribute]);
    // Fresh storage each time, so the driver need not wait for the previous frame to be drawn.
    gl_.glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(count * components * sizeof(float)), data,
                     GL_STREAM_DRAW);
    gl_.glVertexAttribPointer(attribute, components, GL_FLOAT, GL_FALSE, 0, nullptr);
    gl_.glEnableVertexAttribArray(attribute);
}

void makeSphere(GlMesh& mesh) {
    constexpr std::uint32_t kRings = 32;
    constexpr std::uint32_t kRow = 2 * kRings + 1;
    constexpr float kStep = std::numbers::pi_v<float> / kRings;
    std::vector<QVector3D> points;
    std::vector<Triangle> triangles;
    for (std::uint32_t ring = 0; ring <= kRings; ++ring) {
        for (std::uint32_t column = 0; column < kRow; ++column) {
            const float down = kStep * static_cast<float>(ring);
            const float around = kStep * static_cast<float>(column);
            points.emplace_back(std::sin(down) * std::cos(around), std::sin(down) * std::sin(around),
                                std::cos(down));
            if (ring == 0 || column == 0) continue;
            const std::uint32_t here = ring * kRow + column;
            triangles.push_back({here - kRow - 1, here - 1, here});
            triangles.push_back({here - kRow - 1, here, here - kRow});
        }
    }
    mesh.setPositions(points);
    mesh.setNormals(points);
    mesh.setTriangles(triangles);
}

void makeSquare(GlMesh& mesh) {
    mesh.setPositions(std::vector<QVector3D>{{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}});
    mesh.setTriangles(std::vector<Triangle>{{0, 1, 2}, {0, 2, 3}});
}

ShadowMap::ShadowMap(Gl& gl, int size)
    : gl_(gl),
      size_(size),
      depth_(gl, GL_TEXTURE_2D, GL_LINEAR),
      framebuffer_(gl.glGenFramebuffers, gl.glDeleteFramebuffers) {
    gl_.glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, size, size, 0, GL_DEPTH_COMPONENT,
                     GL_UNSIGNED_INT, nullptr);
    gl_.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    gl_.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_FUNC, GL_LEQUAL);
    gl_.glBindFramebuffer(GL_FRAMEBUFFER, *framebuffer_);
    gl_.glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, *depth_, 0);
    gl_.glDrawBuffer(GL_NONE);
    gl_.glReadBuffer(GL_NONE);
}

void ShadowMap::begin() {
    gl_.glBindFramebuffer(GL_FRAMEBUFFER, *framebuffer_);
    gl_.glViewport(0, 0, size_, size_);
    gl_.glClear(GL_DEPTH_BUFFER_BIT);
}

}  // namespace weft::ui
