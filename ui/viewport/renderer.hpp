#pragma once

#include <deque>
#include <memory>

#include "ui/viewport/backdrop.hpp"
#include "ui/viewport/gl_objects.hpp"
#include "ui/viewport/gl_program.hpp"
#include "ui/viewport/picture.hpp"

namespace weft::ui {

/// Draws a picture with OpenGL 3.3: shadow map, ground, cloth, colliders, then pins and crossings.
class Renderer {
public:
    struct Target {
        GLuint framebuffer = 0;
        QSize size;  ///< in device pixels
        float pixelRatio = 1;
        Backdrop backdrop;
        bool draft = false;  ///< no multisampling and a grainy shadow, for a software driver in motion
        /// To draw a tile: the size of the whole, and where the tile's top left corner lies in it.
        QSize whole;
        QPoint corner;
    };

    /// Throws std::runtime_error if a shader does not compile.
    explicit Renderer(Gl gl);

    /// Leaves colours multiplied by their alpha. Throws std::runtime_error if the driver has no room.
    void draw(const Picture& picture, const Target& target);

private:
    struct BodyMesh {
        explicit BodyMesh(Gl& gl) : mesh(gl) {}
        GlMesh mesh;
        std::uint64_t version = 0;
    };

    void makePalette();
    void upload(const Picture& picture);
    void uploadScene(const Picture& picture);
    void uploadLabels(std::span<const std::uint32_t> labels);
    void drawShadowMap(const Picture& picture);
    void bindTarget();
    [[nodiscard]] QMatrix4x4 clipToTile() const;
    void use(GlProgram& program, const Picture& picture);
    void drawGround(const Picture& picture);
    void drawPlane(const Picture& picture, const QVector3D& point, const QQuaternion& orientation,
                   bool solid);
    void drawColliders(GlProgram& program, const Picture& picture);
    void drawCloth(const Picture& picture);
    void shadeColliders(const Picture& picture);
    void drawWireframe(const Picture& picture);
    void drawCrossings(const Picture& picture);
    void drawMarkers(const Picture& picture);

    Gl gl_;
    GlProgram groundProgram_;
    GlProgram surfaceProgram_;
    GlProgram flatProgram_;
    GlProgram markerProgram_;
    GlMesh cloth_;
    std::deque<BodyMesh> bodies_;
    GlMesh sphere_;
    GlMesh square_;
    GlMesh markers_;
    ShadowMap shadowMap_;
    GlTexture palette_;
    GlTexture labels_;
    GlBuffer labelBuffer_;
    std::unique_ptr<GlFramebuffer> multisampled_;

    std::uint64_t sceneVersion_ = 0;
    std::uint64_t frameVersion_ = 0;
    QMatrix4x4 worldToShadow_;
    float shadowWidth_ = 1;
    Target target_;  ///< of the drawing in progress
};

}  // namespace weft::ui
