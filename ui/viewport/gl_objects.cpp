#include "ui/viewport/gl_objects.hpp"

#include <QFile>
#include <cmath>
#include <numbers>
#include <stdexcept>
#include <vector>

namespace weft::ui {
namespace {

QByteArray readShader(const QString& name) {
    QFile file(":/shaders/" + name);
    if (!file.open(QIODevice::ReadOnly)) throw std::runtime_error("missing shader " + name.toStdString());
    return file.readAll();
}

}  // namespace

void buildProgram(QOpenGLShaderProgram& program, const QString& vertexFile, const QString& fragmentFile) {
    const QByteArray version = "#version 330 core\n";
    const bool built =
        program.addShaderFromSourceCode(QOpenGLShader::Vertex, version + readShader(vertexFile)) &&
        program.addShaderFromSourceCode(QOpenGLShader::Fragment,
                                        version + readShader("lighting.glsl") + readShader(fragmentFile)) &&
        program.link();
    if (!built) throw std::runtime_error((fragmentFile + ": " + program.log()).toStdString());
}

GlMesh::GlMesh(Gl& gl) : gl_(gl) {
    array_.create();
    indices_.create();
    for (QOpenGLBuffer& buffer : attributes_) buffer.create();
}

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
    array_.bind();
    indices_.bind();
    gl_.glBufferData(GL_ELEMENT_ARRAY_BUFFER, static_cast<GLsizeiptr>(triangles.size_bytes()),
                     triangles.data(), GL_STATIC_DRAW);
}

void GlMesh::drawTriangles(std::size_t first, std::size_t count) {
    array_.bind();
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes a buffer offset as a pointer.
    const auto* offset = reinterpret_cast<const void*>(first * sizeof(Triangle));
    gl_.glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(3 * count), GL_UNSIGNED_INT, offset);
}

void GlMesh::drawVertices(GLenum primitive) {
    array_.bind();
    gl_.glDrawArrays(primitive, 0, static_cast<GLsizei>(vertexCount_));
}

void GlMesh::setAttribute(GLuint attribute, int components, const void* data, std::size_t count) {
    array_.bind();
    if (count == 0) return gl_.glDisableVertexAttribArray(attribute);
    attributes_[attribute].bind();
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

ShadowMap::ShadowMap(Gl& gl, int size) : gl_(gl) {
    depth_.setFormat(QOpenGLTexture::D24);
    depth_.setSize(size, size);
    depth_.allocateStorage(QOpenGLTexture::Depth, QOpenGLTexture::UInt32);
    depth_.setMinMagFilters(QOpenGLTexture::Linear, QOpenGLTexture::Linear);
    depth_.setWrapMode(QOpenGLTexture::ClampToEdge);
    depth_.setComparisonMode(QOpenGLTexture::CompareRefToTexture);
    depth_.setComparisonFunction(QOpenGLTexture::CompareLessEqual);
    gl_.glGenFramebuffers(1, &framebuffer_);
    gl_.glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    gl_.glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depth_.textureId(), 0);
    gl_.glDrawBuffer(GL_NONE);
    gl_.glReadBuffer(GL_NONE);
}

ShadowMap::~ShadowMap() {
    gl_.glDeleteFramebuffers(1, &framebuffer_);
}

void ShadowMap::begin() {
    gl_.glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    gl_.glViewport(0, 0, depth_.width(), depth_.height());
    gl_.glClear(GL_DEPTH_BUFFER_BIT);
}

}  // namespace weft::ui
