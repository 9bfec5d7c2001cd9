#pragma once

#include <QOpenGLFunctions_3_3_Core>
#include <functional>
#include <stdexcept>
#include <string>

namespace weft::ui {

/// The OpenGL functions that the view uses. Qt's own wrappers work only in a context that Qt made, and it
/// makes none without a display.
class Gl {
public:
    using Resolver = std::function<QFunctionPointer(const char* name)>;

    /// Throws std::runtime_error if the driver lacks a function.
    explicit Gl(Resolver resolve) : resolve_(std::move(resolve)) {}

private:
    template <class Result, class... Arguments>
    using Pointer = Result(QOPENGLF_APIENTRYP)(Arguments...);
    /// Takes a function's signature from Qt's wrapper.
    template <class Result, class... Arguments>
    static Pointer<Result, Arguments...> pointerLike(Result (QOpenGLFunctions_3_3_Core::*)(Arguments...));

    QFunctionPointer find(const char* name) const {
        const QFunctionPointer function = resolve_(name);
        if (function == nullptr) throw std::runtime_error(std::string("the driver lacks ") + name);
        return function;
    }

    Resolver resolve_;

public:
// NOLINTBEGIN(bugprone-macro-parentheses): `name` is declared.
#define WEFT_GL(name)                                              \
    decltype(pointerLike(&QOpenGLFunctions_3_3_Core::name)) name = \
        reinterpret_cast<decltype(name)>(find(#name))
    WEFT_GL(glActiveTexture);
    WEFT_GL(glAttachShader);
    WEFT_GL(glBindBuffer);
    WEFT_GL(glBindFramebuffer);
    WEFT_GL(glBindRenderbuffer);
    WEFT_GL(glBindTexture);
    WEFT_GL(glBindVertexArray);
    WEFT_GL(glBlendFuncSeparate);
    WEFT_GL(glBlitFramebuffer);
    WEFT_GL(glBufferData);
    WEFT_GL(glCheckFramebufferStatus);
    WEFT_GL(glClear);
    WEFT_GL(glClearColor);
    WEFT_GL(glCompileShader);
    WEFT_GL(glCreateProgram);
    WEFT_GL(glCreateShader);
    WEFT_GL(glDeleteBuffers);
    WEFT_GL(glDeleteFramebuffers);
    WEFT_GL(glDeleteProgram);
    WEFT_GL(glDeleteRenderbuffers);
    WEFT_GL(glDeleteShader);
    WEFT_GL(glDeleteTextures);
    WEFT_GL(glDeleteVertexArrays);
    WEFT_GL(glDepthFunc);
    WEFT_GL(glDepthMask);
    WEFT_GL(glDisable);
    WEFT_GL(glDisableVertexAttribArray);
    WEFT_GL(glDrawArrays);
    WEFT_GL(glDrawBuffer);
    WEFT_GL(glDrawElements);
    WEFT_GL(glEnable);
    WEFT_GL(glEnableVertexAttribArray);
    WEFT_GL(glFramebufferRenderbuffer);
    WEFT_GL(glFramebufferTexture2D);
    WEFT_GL(glGenBuffers);
    WEFT_GL(glGenFramebuffers);
    WEFT_GL(glGenRenderbuffers);
    WEFT_GL(glGenTextures);
    WEFT_GL(glGenVertexArrays);
    WEFT_GL(glGetIntegerv);
    WEFT_GL(glGetProgramInfoLog);
    WEFT_GL(glGetProgramiv);
    WEFT_GL(glGetShaderInfoLog);
    WEFT_GL(glGetString);
    WEFT_GL(glGetUniformLocation);
    WEFT_GL(glLineWidth);
    WEFT_GL(glLinkProgram);
    WEFT_GL(glPointSize);
    WEFT_GL(glPolygonMode);
    WEFT_GL(glPolygonOffset);
    WEFT_GL(glReadBuffer);
    WEFT_GL(glReadPixels);
    WEFT_GL(glRenderbufferStorageMultisample);
    WEFT_GL(glShaderSource);
    WEFT_GL(glTexBuffer);
    WEFT_GL(glTexImage2D);
    WEFT_GL(glTexParameteri);
    WEFT_GL(glUniform1f);
    WEFT_GL(glUniform1i);
    WEFT_GL(glUniform2f);
    WEFT_GL(glUniform3f);
    WEFT_GL(glUniform4f);
    WEFT_GL(glUniformMatrix4fv);
    WEFT_GL(glUseProgram);
    WEFT_GL(glVertexAttribPointer);
    WEFT_GL(glViewport);
#undef WEFT_GL
    // NOLINTEND(bugprone-macro-parentheses)
};

}  // namespace weft::ui
