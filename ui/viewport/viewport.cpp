#include "ui/viewport/viewport.hpp"

#include <QApplication>
#include <QElapsedTimer>
#include <QMouseEvent>
#include <QOpenGLContext>

#include "ui/viewport/picking.hpp"
#include "ui/viewport/renderer.hpp"
#include "ui/viewport/stage.hpp"

namespace weft::ui {
namespace {

constexpr int kStillnessMs = 400;
constexpr int kShortestRestMs = 15;
constexpr int kLongestRestMs = 300;  // under the above, so that a running scene never counts as still
constexpr double kClickPixels = 4;   // a press that moves less is a click

bool isSoftwareRenderer(const QString& name) {
    const auto named = [&](const char* word) { return name.contains(word, Qt::CaseInsensitive); };
    return named("llvmpipe") || named("softpipe") || named("software") || named("basic render");
}

bool isAboutTheSame(const Bounds& a, const Bounds& b) {
    const float ratio = a.radius() / b.radius();
    return ratio > 0.6F && ratio < 1.6F && (a.centre() - b.centre()).length() < 0.7F * a.radius();
}

}  // namespace

Viewport::Viewport() {
    setMinimumSize(240, 180);
    setFocusPolicy(Qt::ClickFocus);
    motion_.setSingleShot(true);
    motion_.setInterval(kStillnessMs);
    connect(&motion_, &QTimer::timeout, this, qOverload<>(&QWidget::update));
    theme::onChange(*this, [this] { update(); });
}

Viewport::~Viewport() {
    if (context() != nullptr) context()->disconnect(this);
    releaseGl();
}

void Viewport::setScene(std::shared_ptr<const Scene> scene) {
    if (pressedVertex_) endDrag();
    picture_.setScene(std::move(scene));
    emit viewChanged();
    redraw();
}

void Viewport::setFrame(std::shared_ptr<const Frame> frame) {
    if (!frame || frame == picture_.frame || picture_.surface.used.empty()) return;
    const bool isFirst = !picture_.frame;
    picture_.setFrame(std::move(frame));
    frameIsNew_ = true;
    if (isFirst) placeStage();
    followRange();
    redraw();
}

void Viewport::setCrossings(std::shared_ptr<const FrameCrossings> crossings) {
    picture_.crossings = std::move(crossings);
    ++picture_.frameVersion;
    emit viewChanged();
    redraw();
}

void Viewport::setColouring(Colouring colouring) {
    picture_.setColouring(colouring);
    followRange();
    emit viewChanged();
    redraw();
}

void Viewport::setWireframe(bool wireframe) {
    picture_.wireframe = wireframe;
    redraw();
}

void Viewport::setSeeThrough(bool seeThrough) {
    picture_.seeThrough = seeThrough;
    ++picture_.frameVersion;  // for the shadows
    redraw();
}

void Viewport::setGrabbable(bool grabbable) {
    grabbable_ = grabbable;
    if (!grabbable && drag_ == Drag::Grab) endDrag();
}

void Viewport::markPin(std::uint32_t vertex, bool pinned) {
    const std::vector<std::uint32_t>& weldedTo = picture_.surface.weldedTo;
    std::erase_if(picture_.pinned, [&](std::uint32_t other) { return weldedTo[other] == weldedTo[vertex]; });
    if (pinned) picture_.pinned.push_back(vertex);
    redraw();
}

void Viewport::fit() {
    if (!picture_.frame) return;
    awaited_.reset();
    Bounds bounds = visibleBounds(picture_);
    if ((bounds.centre() - picture_.stage.centre()).length() > 3 * picture_.stage.radius()) {
        hasStage_ = false;  // the cloth has left it
        placeStage();
        bounds = visibleBounds(picture_);
    }
    picture_.camera.fit(bounds);
    cameraMoved();
}

void Viewport::lookFrom(float azimuth, float elevation) {
    picture_.camera.lookFrom(azimuth, elevation);
    cameraMoved();
}

void Viewport::restore(const std::optional<Viewpoint>& viewpoint) {
    awaited_ = viewpoint;
    if (awaited_ && picture_.frame) placeStage();
}

std::optional<Viewpoint> Viewport::viewpoint() const {
    const bool placed = hasStage_ || picture_.frame;
    return placed && !awaited_ ? picture_.viewpoint() : awaited_;
}

void Viewport::initializeGL() {
    connect(context(), &QOpenGLContext::aboutToBeDestroyed, this, &Viewport::releaseGl);
    try {
        const Gl gl([this](const char* name) { return context()->getProcAddress(name); });
        rendererName_ = reinterpret_cast<const char*>(gl.glGetString(GL_RENDERER));
        software_ = isSoftwareRenderer(rendererName_);
        renderer_ = std::make_unique<Renderer>(gl);
        redraw();
    } catch (const std::runtime_error& error) {
        fail(error);
    }
}

void Viewport::paintGL() {
    if (picture_.frame) awaited_.reset();
    if (!renderer_) return;
    refined_ = !software_ || (picture_.frame && !motion_.isActive());
    QElapsedTimer effort;
    effort.start();
    try {
        renderer_->draw(picture_, {.framebuffer = defaultFramebufferObject(),
                                   .size = size() * devicePixelRatioF(),
                                   .pixelRatio = static_cast<float>(devicePixelRatioF()),
                                   .backdrop = backdropOf(theme::mode()),
                                   .draft = !refined_});
    } catch (const std::runtime_error& error) {
        renderer_.reset();
        fail(error);
    }
    if (!refined_) restMs_ = std::clamp(static_cast<int>(effort.elapsed()), kShortestRestMs, kLongestRestMs);
    if (std::exchange(frameIsNew_, false)) emit frameDrawn();
}

void Viewport::resizeEvent(QResizeEvent* event) {
    picture_.camera.setViewSize(size());
    if (cameraIsOnStage_) picture_.camera.fit(picture_.stage);
    redraw();
    QOpenGLWidget::resizeEvent(event);
}

void Viewport::mousePressEvent(QMouseEvent* event) {
    endDrag();
    lastPixel_ = event->position();
    if (event->button() != Qt::LeftButton || event->modifiers().testFlag(Qt::ShiftModifier)) {
        drag_ = Drag::Pan;
    } else if (!picture_.frame || event->modifiers().testFlag(Qt::ControlModifier)) {
        drag_ = Drag::Orbit;
    } else {
        drag_ = Drag::Undecided;
        pressedVertex_ = pickVertex(picture_, lastPixel_);
    }
}

void Viewport::mouseMoveEvent(QMouseEvent* event) {
    const QPointF moved = event->position() - lastPixel_;
    if (drag_ == Drag::None || (drag_ == Drag::Undecided && moved.manhattanLength() < kClickPixels)) return;
    if (drag_ == Drag::Undecided) drag_ = pressedVertex_ && grabbable_ ? Drag::Grab : Drag::Orbit;
    lastPixel_ = event->position();
    if (drag_ == Drag::Grab) return moveHold(lastPixel_);
    if (drag_ == Drag::Pan) picture_.camera.pan(moved);
    if (drag_ == Drag::Orbit) picture_.camera.orbit(moved);
    cameraMoved();
}

void Viewport::mouseReleaseEvent(QMouseEvent* /*event*/) {
    const auto clicked = drag_ == Drag::Undecided ? pressedVertex_ : std::nullopt;
    endDrag();
    if (!clicked) return;
    const std::vector<std::uint32_t>& weldedTo = picture_.surface.weldedTo;
    emit vertexClicked(*clicked,
                       std::any_of(picture_.pinned.begin(), picture_.pinned.end(),
                                   [&](std::uint32_t pin) { return weldedTo[pin] == weldedTo[*clicked]; }));
}

void Viewport::wheelEvent(QWheelEvent* event) {
    picture_.camera.zoom(
        static_cast<float>(event->angleDelta().y()) / float{QWheelEvent::DefaultDeltasPerStep},
        event->position());
    cameraMoved();
}

void Viewport::placeStage() {
    if (awaited_) {
        picture_.lookFrom(*awaited_);
        hasStage_ = true;
        cameraIsOnStage_ = false;
        emit viewChanged();
        return redraw();
    }
    const Bounds stage = expectedBounds(picture_);
    if (hasStage_ && isAboutTheSame(picture_.stage, stage)) {
        picture_.stage = stage;
        return;
    }
    picture_.placeStage();
    hasStage_ = cameraIsOnStage_ = true;
}

void Viewport::followRange() {
    if (!picture_.frame || picture_.colouring.by != Colouring::By::Field) return;
    const ColourRange before = picture_.range;
    picture_.range.follow(picture_.frame->fields[picture_.colouring.index]);
    if (before.lowest != picture_.range.lowest || before.highest != picture_.range.highest)
        emit viewChanged();
}

void Viewport::moveHold(QPointF pixel) {
    if (!pressedVertex_) return;
    const std::uint32_t vertex = *pressedVertex_;
    const QVector3D inPlane = picture_.hold ? picture_.hold->target : picture_.surface.positions[vertex];
    const QVector3D target = picture_.camera.unproject(pixel, inPlane);
    picture_.hold = Hold{vertex, target};
    setCursor(Qt::ClosedHandCursor);
    emit grabbed({vertex, toWorld(target, picture_.surface.anchor)});
    redraw();
}

void Viewport::endDrag() {
    drag_ = Drag::None;
    pressedVertex_.reset();
    if (!std::exchange(picture_.hold, std::nullopt)) return;
    unsetCursor();
    emit released();
    redraw();
}

void Viewport::cameraMoved() {
    if (picture_.frame) awaited_.reset();
    cameraIsOnStage_ = false;
    emit viewChanged();
    redraw();
}

void Viewport::redraw() {
    refined_ = false;
    if (software_) motion_.start();
    update();
}

void Viewport::fail(const std::exception& error) {
    emit failed(QString("The 3D view cannot be drawn: ") + error.what());
}

void Viewport::releaseGl() {
    makeCurrent();
    renderer_.reset();
    doneCurrent();
}

}  // namespace weft::ui
