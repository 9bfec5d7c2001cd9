#include "ui/viewport/renderer.hpp"

#include <cmath>

#include "ui/common/theme.hpp"
#include "ui/viewport/stage.hpp"

namespace weft::ui {
namespace {

constexpr int kShadowMapSize = 1024;  // shadows are blurred over several of its texels anyway
constexpr int kSamples = 4;
constexpr int kFineTaps = 32;
constexpr int kDraftTaps = 3;
constexpr float kGroundRadii = 7;  // the ground's reach, in radii of the stage
constexpr float kMarkerPixels = 11;
constexpr std::size_t kFewMarkers = 16;
constexpr float kGlassOpacity = 0.14F;
constexpr QVector3D kToLight{-0.42F, -0.34F, 0.84F};
constexpr std::array<QRgb, 6> kFabricColours{0xe8694f, 0x4f9fd8, 0xe2b13c, 0x4fb08c, 0xe58fb0, 0x8f7fd0};
constexpr QRgb kLining = 0xfff0dc;
constexpr QRgb kColliderColour = 0xc4cad4;

enum TextureUnit : GLint { kShadowUnit, kPaletteUnit, kLabelUnit };

QVector3D channelsOf(QRgb colour) {
    return QVector3D(qRed(colour), qGreen(colour), qBlue(colour)) / 255;
}

/// [triangle] 1 if it takes part in a crossing.
std::vector<std::uint32_t> crossedLabels(const Picture& picture) {
    std::vector<std::uint32_t> labels(picture.surface.triangles.size());
    if (!picture.crossings) return labels;
    for (const std::uint32_t triangle : picture.crossings->triangles) labels[triangle] = 1;
    return labels;
}

}  // namespace

Renderer::Renderer(Gl gl)
    : gl_(std::move(gl)),
      groundProgram_(gl_, "ground.frag"),
      surfaceProgram_(gl_, "surface.frag"),
      flatProgram_(gl_, "flat.frag"),
      markerProgram_(gl_, "marker.frag"),
      cloth_(gl_),
      sphere_(gl_),
      square_(gl_),
      markers_(gl_),
      shadowMap_(gl_, kShadowMapSize),
      palette_(gl_, GL_TEXTURE_2D),
      labels_(gl_, GL_TEXTURE_BUFFER),
      labelBuffer_(gl_) {
    makeSphere(sphere_);
    makeSquare(square_);
    makePalette();
}

void Renderer::draw(const Picture& picture, const Target& target) {
    target_ = target;
    gl_.glDisable(GL_BLEND);
    gl_.glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    gl_.glDepthFunc(GL_LEQUAL);
    if (picture.frame && frameVersion_ != picture.frameVersion) {
        upload(picture);
        drawShadowMap(picture);
    }
    bindTarget();
    const QColor& sky = target.backdrop.sky;
    gl_.glClearColor(sky.redF(), sky.greenF(), sky.blueF(), sky.alphaF());
    gl_.glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    if (picture.frame) {
        gl_.glEnable(GL_DEPTH_TEST);
        shadowMap_.bind(kShadowUnit);
        palette_.bind(kPaletteUnit);
        labels_.bind(kLabelUnit);
        drawGround(picture);
        drawCloth(picture);
        shadeColliders(picture);
        if (picture.wireframe) drawWireframe(picture);
        drawCrossings(picture);
        drawMarkers(picture);
    }
    if (target.draft) return;
    gl_.glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target.framebuffer);
    gl_.glBlitFramebuffer(0, 0, target.size.width(), target.size.height(), 0, 0, target.size.width(),
                          target.size.height(), GL_COLOR_BUFFER_BIT, GL_NEAREST);
    gl_.glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
}

void Renderer::makePalette() {
    QImage image(256, 2, QImage::Format_RGBA8888);
    for (int x = 0; x < image.width(); ++x) {
        image.setPixelColor(x, 0, theme::scaleColour(x / 255.0));
        image.setPixelColor(x, 1, theme::classColour(x, theme::Mode::Dark));
    }
    palette_.bind(kPaletteUnit);
    gl_.glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image.width(), image.height(), 0, GL_RGBA, GL_UNSIGNED_BYTE,
                     image.constBits());
}

void Renderer::upload(const Picture& picture) {
    const auto [by, index, heldScale] = picture.colouring;
    if (std::exchange(sceneVersion_, picture.sceneVersion) != picture.sceneVersion) uploadScene(picture);
    frameVersion_ = picture.frameVersion;
    cloth_.setPositions(picture.surface.positions);
    cloth_.setNormals(picture.surface.normals);
    cloth_.setValues(by == Colouring::By::Field ? picture.frame->fields[index] : std::span<const float>());
    if (by == Colouring::By::Crossings) uploadLabels(crossedLabels(picture));
    for (std::size_t body = 0; body < bodies_.size(); ++body) {
        const BodySurface& posed = picture.bodies[body];
        if (std::exchange(bodies_[body].version, posed.version()) == posed.version()) continue;
        bodies_[body].mesh.setPositions(posed.surface().positions);
        bodies_[body].mesh.setNormals(posed.surface().normals);
    }
}

void Renderer::uploadScene(const Picture& picture) {
    cloth_.setTriangles(picture.surface.triangles);
    const auto [by, index, heldScale] = picture.colouring;
    if (by == Colouring::By::Labels) uploadLabels(picture.scene->labels[index].labels);
    bodies_.clear();
    for (const BodySurface& body : picture.bodies)
        bodies_.emplace_back(gl_).mesh.setTriangles(body.surface().triangles);
}

void Renderer::uploadLabels(std::span<const std::uint32_t> labels) {
    gl_.glBindBuffer(GL_TEXTURE_BUFFER, *labelBuffer_);
    gl_.glBufferData(GL_TEXTURE_BUFFER, static_cast<GLsizeiptr>(labels.size_bytes()), labels.data(),
                     GL_STATIC_DRAW);
    labels_.bind(kLabelUnit);
    gl_.glTexBuffer(GL_TEXTURE_BUFFER, GL_R32UI, *labelBuffer_);
}

void Renderer::drawShadowMap(const Picture& picture) {
    const Bounds casters = visibleBounds(picture);
    const float radius = 1.08F * std::max(casters.radius(), 0.7F * picture.stage.radius());
    shadowWidth_ = 2 * radius;
    worldToShadow_.setToIdentity();
    worldToShadow_.ortho(-radius, radius, -radius, radius, -radius, radius);
    worldToShadow_.lookAt({}, -kToLight, {0, 1, 0});
    worldToShadow_.translate(-casters.centre());

    shadowMap_.begin();
    gl_.glEnable(GL_DEPTH_TEST);
    use(flatProgram_, picture);
    flatProgram_.set("worldToClip", worldToShadow_);
    cloth_.drawTriangles();
    if (!picture.seeThrough) drawColliders(flatProgram_, picture);
}

void Renderer::bindTarget() {
    if (!target_.draft && (!multisampled_ || multisampled_->size() != target_.size))
        multisampled_ = std::make_unique<GlFramebuffer>(gl_, target_.size, kSamples);
    gl_.glBindFramebuffer(GL_FRAMEBUFFER, target_.draft ? target_.framebuffer : **multisampled_);
    gl_.glViewport(0, 0, target_.size.width(), target_.size.height());
}

QMatrix4x4 Renderer::clipToTile() const {
    QMatrix4x4 matrix;
    if (target_.whole.isEmpty()) return matrix;
    const auto x = [&](int pixel) { return static_cast<float>(2.0 * pixel / target_.whole.width() - 1); };
    const auto y = [&](int pixel) { return static_cast<float>(1 - 2.0 * pixel / target_.whole.height()); };
    const auto [left, top] = target_.corner;
    matrix.ortho(x(left), x(left + target_.size.width()), y(top + target_.size.height()), y(top), 1, -1);
    return matrix;
}

void Renderer::use(GlProgram& program, const Picture& picture) {
    program.bind();
    program.set("model", QMatrix4x4());
    program.set("worldToClip", clipToTile() * picture.camera.worldToClip());
    program.set("eye", picture.camera.eye());
    program.set("toLight", kToLight.normalized());
    program.set("worldToShadow", worldToShadow_);
    program.set("shadowMap", kShadowUnit);
    program.set("shadowTaps", target_.draft ? kDraftTaps : kFineTaps);
    program.set("tileCorner", static_cast<float>(target_.corner.x()),
                static_cast<float>(-target_.corner.y() - target_.size.height()));
    program.set("shadowWidth", shadowWidth_);
}

/// Plane colliders are the ground. Without any, one is drawn for the eye alone, and never hides the cloth.
void Renderer::drawGround(const Picture& picture) {
    use(groundProgram_, picture);
    groundProgram_.set("lineWidth", target_.pixelRatio);
    groundProgram_.set("groundColour", target_.backdrop.ground);
    groundProgram_.set("gridColour", target_.backdrop.grid);
    groundProgram_.set("shadeColour", target_.backdrop.shade);
    gl_.glEnable(GL_BLEND);
    gl_.glEnable(GL_POLYGON_OFFSET_FILL);
    gl_.glPolygonOffset(2, 8);  // cloth lies a fraction of a millimetre above it
    bool hasPlane = false;
    for (const Shape& shape : picture.frame->shapes) {
        if (shape.kind != Shape::Kind::Plane) continue;
        drawPlane(picture, fromAnchor(shape.position, picture.surface.anchor), orientationOf(shape), true);
        hasPlane = true;
    }
    if (!hasPlane) drawPlane(picture, picture.stage.low, {}, false);
    gl_.glDepthMask(GL_TRUE);
    gl_.glDisable(GL_POLYGON_OFFSET_FILL);
    gl_.glDisable(GL_BLEND);
}

void Renderer::drawPlane(const Picture& picture, const QVector3D& point, const QQuaternion& orientation,
                         bool solid) {
    const QVector3D axisU = orientation.rotatedVector({1, 0, 0});
    const QVector3D axisV = orientation.rotatedVector({0, 1, 0});
    const QVector3D normal = cross(axisU, axisV);
    const float stageHeight = dot(picture.stage.centre() - point, normal);
    const QVector3D centre = picture.stage.centre() - stageHeight * normal;
    const float radius = kGroundRadii * picture.stage.radius() + std::abs(stageHeight);
    const float spacing = std::pow(10.0F, std::round(std::log10(picture.stage.radius())) - 1);
    const Point world = toWorld(centre, picture.surface.anchor);
    const auto shiftAlong = [&](const QVector3D& axis) {
        const double coordinate = world[0] * axis.x() + world[1] * axis.y() + world[2] * axis.z();
        return static_cast<float>(std::fmod(coordinate, 10.0 * spacing));
    };
    const float clothHeight = dot(picture.surface.bounds.centre() - point, normal);
    const bool inTheWay = dot(picture.camera.eye() - point, normal) * (solid ? clothHeight : 1) < 0;

    QMatrix4x4 model;
    model.translate(centre);
    model.rotate(orientation);
    model.scale(radius);
    groundProgram_.set("model", model);
    groundProgram_.set("centre", centre);
    groundProgram_.set("radius", radius);
    groundProgram_.set("axisU", axisU);
    groundProgram_.set("axisV", axisV);
    groundProgram_.set("gridShift", shiftAlong(axisU), shiftAlong(axisV));
    groundProgram_.set("spacing", spacing);
    groundProgram_.set("opacity", inTheWay ? 0.35F : 1.0F);
    gl_.glDepthMask(solid && !inTheWay ? GL_TRUE : GL_FALSE);
    square_.drawTriangles();
}

void Renderer::drawColliders(GlProgram& program, const Picture& picture) {
    for (BodyMesh& body : bodies_) body.mesh.drawTriangles();
    for (const Shape& shape : picture.frame->shapes) {
        if (shape.kind != Shape::Kind::Sphere) continue;
        QMatrix4x4 model;
        model.translate(fromAnchor(shape.position, picture.surface.anchor));
        // A little small, so that it does not show through coarse triangles whose corners rest on it.
        model.scale(0.99F * static_cast<float>(shape.size[0]));
        program.set("model", model);
        sphere_.drawTriangles();
    }
}

void Renderer::drawCloth(const Picture& picture) {
    use(surfaceProgram_, picture);
    surfaceProgram_.set("palette", kPaletteUnit);
    surfaceProgram_.set("labels", kLabelUnit);
    surfaceProgram_.set("fieldRange", picture.range.lowest, picture.range.highest);
    surfaceProgram_.set("colouring", static_cast<int>(picture.colouring.by));
    surfaceProgram_.set("logarithmic", picture.range.logarithmic);
    surfaceProgram_.set("neutralColour", channelsOf(theme::kNeutral.rgb()));
    surfaceProgram_.set("alarmColour", channelsOf(theme::kAlarm.rgb()));
    surfaceProgram_.set("gloss", 0.0F);
    surfaceProgram_.set("opacity", 1.0F);
    const std::vector<ScenePart>& parts = picture.scene->parts;
    for (std::size_t index = 0; index < parts.size(); ++index) {
        const QVector3D colour = channelsOf(kFabricColours[index % kFabricColours.size()]);
        surfaceProgram_.set("frontColour", colour);
        surfaceProgram_.set("backColour", 0.68F * colour + 0.32F * channelsOf(kLining));
        surfaceProgram_.set("firstTriangle", static_cast<int>(parts[index].firstTriangle));
        cloth_.drawTriangles(parts[index].firstTriangle, parts[index].triangleCount);
    }
}

void Renderer::shadeColliders(const Picture& picture) {
    use(surfaceProgram_, picture);
    surfaceProgram_.set("colouring", static_cast<int>(Colouring::By::Fabric));
    surfaceProgram_.set("frontColour", channelsOf(kColliderColour));
    surfaceProgram_.set("backColour", channelsOf(kColliderColour));
    surfaceProgram_.set("gloss", 1.0F);
    if (picture.seeThrough) {
        surfaceProgram_.set("opacity", kGlassOpacity);
        gl_.glEnable(GL_BLEND);
        gl_.glDepthMask(GL_FALSE);
    }
    drawColliders(surfaceProgram_, picture);
    gl_.glDepthMask(GL_TRUE);
}

void Renderer::drawWireframe(const Picture& picture) {
    use(flatProgram_, picture);
    flatProgram_.set("colour", QColor(13, 13, 20, 115));
    gl_.glEnable(GL_BLEND);
    gl_.glEnable(GL_POLYGON_OFFSET_LINE);
    gl_.glPolygonOffset(-1, -2);
    gl_.glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    cloth_.drawTriangles();
    gl_.glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    gl_.glDisable(GL_POLYGON_OFFSET_LINE);
}

/// In front of everything, since a crossing is often deep in a fold, and its triangles may be under a pixel.
void Renderer::drawCrossings(const Picture& picture) {
    if (picture.colouring.by != Colouring::By::Crossings || !picture.crossings) return;
    std::vector<QVector3D> points;
    points.reserve(picture.crossings->places.size());
    for (const Point& place : picture.crossings->places)
        points.push_back(fromAnchor(place, picture.surface.anchor));
    gl_.glEnable(GL_BLEND);
    gl_.glDisable(GL_DEPTH_TEST);
    const bool crowded = points.size() > kFewMarkers;  // then the dots' dark rims would hide the triangles
    GlProgram& program = crowded ? flatProgram_ : markerProgram_;
    gl_.glPointSize(kMarkerPixels * target_.pixelRatio * (crowded ? 0.3F : 1));
    use(program, picture);
    program.set("colour", theme::kAlarm);
    markers_.setPositions(points);
    markers_.drawVertices(GL_POINTS);
    gl_.glEnable(GL_DEPTH_TEST);
}

void Renderer::drawMarkers(const Picture& picture) {
    // Moved towards the eye, so that the cloth around a pin does not cut into its dot.
    std::vector<QVector3D> points;
    points.reserve(picture.pinned.size());
    for (const std::uint32_t vertex : picture.pinned) {
        points.push_back(0.98F * picture.surface.positions[vertex] + 0.02F * picture.camera.eye());
    }
    gl_.glEnable(GL_BLEND);
    gl_.glDepthMask(GL_FALSE);
    gl_.glPointSize(kMarkerPixels * target_.pixelRatio * (points.size() > kFewMarkers ? 0.7F : 1));
    use(markerProgram_, picture);
    markerProgram_.set("colour", QColor(Qt::white));
    markers_.setPositions(points);
    markers_.drawVertices(GL_POINTS);
    gl_.glDepthMask(GL_TRUE);
    if (!picture.hold) return;

    gl_.glDisable(GL_DEPTH_TEST);
    gl_.glPointSize(kMarkerPixels * target_.pixelRatio);
    markers_.setPositions(std::array{picture.surface.positions[picture.hold->vertex], picture.hold->target});
    markerProgram_.set("colour", theme::colours().accent);
    markers_.drawVertices(GL_POINTS);
    use(flatProgram_, picture);
    flatProgram_.set("colour", theme::colours().accent);
    markers_.drawVertices(GL_LINES);
}

}  // namespace weft::ui
