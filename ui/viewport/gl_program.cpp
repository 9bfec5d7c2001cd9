#include "ui/viewport/gl_program.hpp"

#include <QColor>
#include <QFile>
#include <QMatrix4x4>
#include <array>

namespace weft::ui {
namespace {

using Log = std::array<char, 2048>;

QByteArray readShader(const QString& name) {
    QFile file(":/shaders/" + name);
    if (!file.open(QIODevice::ReadOnly)) throw std::runtime_error("missing shader " + name.toStdString());
    return file.readAll();
}

}  // namespace

GlProgram::GlProgram(Gl& gl, const char* fragmentFile) : gl_(gl), program_(gl.glCreateProgram()) {
    std::string complaints = attach(GL_VERTEX_SHADER, readShader("surface.vert"));
    complaints += attach(GL_FRAGMENT_SHADER, readShader("lighting.glsl") + readShader(fragmentFile));
    gl_.glLinkProgram(program_);
    GLint linked = 0;
    gl_.glGetProgramiv(program_, GL_LINK_STATUS, &linked);
    if (linked != 0) return;
    Log log{};
    gl_.glGetProgramInfoLog(program_, log.size(), nullptr, log.data());
    gl_.glDeleteProgram(program_);
    throw std::runtime_error(fragmentFile + (": " + complaints) + log.data());
}

GlProgram::~GlProgram() {
    gl_.glDeleteProgram(program_);
}

void GlProgram::bind() {
    gl_.glUseProgram(program_);
}

void GlProgram::set(const char* uniform, int value) {
    gl_.glUniform1i(find(uniform), value);
}

void GlProgram::set(const char* uniform, float value) {
    gl_.glUniform1f(find(uniform), value);
}

void GlProgram::set(const char* uniform, float x, float y) {
    gl_.glUniform2f(find(uniform), x, y);
}

void GlProgram::set(const char* uniform, const QVector3D& value) {
    gl_.glUniform3f(find(uniform), value.x(), value.y(), value.z());
}

void GlProgram::set(const char* uniform, const QColor& value) {
    gl_.glUniform4f(find(uniform), value.redF(), value.greenF(), value.blueF(), value.alphaF());
}

void GlProgram::set(const char* uniform, const QMatrix4x4& value) {
    gl_.glUniformMatrix4fv(find(uniform), 1, GL_FALSE, value.constData());
}

std::string GlProgram::attach(GLenum stage, const QByteArray& source) {
    const GLuint shader = gl_.glCreateShader(stage);
    const std::array parts{"#version 330 core\n", source.constData()};
    gl_.glShaderSource(shader, parts.size(), parts.data(), nullptr);
    gl_.glCompileShader(shader);
    Log log{};
    gl_.glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    gl_.glAttachShader(program_, shader);
    gl_.glDeleteShader(shader);  // it lives as long as the program does
    return log.data();
}

GLint GlProgram::find(const char* uniform) const {
    return gl_.glGetUniformLocation(program_, uniform);
}

}  // namespace weft::ui
