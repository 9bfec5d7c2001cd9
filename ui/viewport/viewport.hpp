#pragma once

#include <QOpenGLWidget>
#include <QTimer>
#include <memory>

#include "core/experiment/run.hpp"
#include "ui/viewport/picture.hpp"

namespace weft::ui {

class Renderer;

/// The 3D view: shows one frame, and turns the mouse into camera moves, grabs and clicks on vertices.
class Viewport : public QOpenGLWidget {
    Q_OBJECT

public:
    Viewport();
    ~Viewport() override;

    /// The camera stays where it is if the next frame lies about where the previous scene began.
    void setScene(std::shared_ptr<const Scene> scene);
    void setFrame(std::shared_ptr<const Frame> frame);
    /// Those of the frame on show; the next frame clears them.
    void setCrossings(std::shared_ptr<const FrameCrossings> crossings);
    void setColouring(Colouring colouring);
    void setWireframe(bool wireframe);
    void setSeeThrough(bool seeThrough);
    /// Otherwise a drag on the cloth orbits, as it does elsewhere.
    void setGrabbable(bool grabbable);
    /// Shows a pin, or its absence, until the next frame has its say.
    void markPin(std::uint32_t vertex, bool pinned);

    /// Makes the next scene place the camera anew.
    void forgetStage() { hasStage_ = false; }
    void fit();
    void lookFrom(float azimuth, float elevation);
    /// Takes effect at once, or else with the first frame of the scene that is on its way.
    void restore(const std::optional<Viewpoint>& viewpoint);
    /// None before the camera is first placed.
    [[nodiscard]] std::optional<Viewpoint> viewpoint() const;

    [[nodiscard]] const Picture& picture() const { return picture_; }
    [[nodiscard]] const QString& rendererName() const { return rendererName_; }
    /// How long to wait between frames. A software driver draws on the cores that the solver and the user
    /// need.
    [[nodiscard]] int restMs() const { return restMs_; }
    /// Whether the last painting was at full quality.
    [[nodiscard]] bool isRefined() const { return refined_; }

signals:
    void grabbed(const weft::Grab& grab);
    void released();
    void vertexClicked(std::uint32_t vertex, bool pinned);
    /// The camera, the colouring or what its legend says is not as it was.
    void viewChanged();
    /// Once for each frame that reaches the screen.
    void frameDrawn();
    void failed(const QString& reason);

protected:
    void initializeGL() override;
    void paintGL() override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    enum class Drag { None, Undecided, Orbit, Pan, Grab };

    void placeStage();
    void followRange();
    void moveHold(QPointF pixel);
    void endDrag();
    void cameraMoved();
    void redraw();
    void fail(const std::exception& error);
    void releaseGl();

    Picture picture_;
    std::optional<Viewpoint> awaited_;  ///< restored, and not yet seen with a frame
    bool hasStage_ = false;
    bool cameraIsOnStage_ = false;  ///< until the user moves it, the camera keeps the stage in view
    bool frameIsNew_ = false;
    bool grabbable_ = false;

    Drag drag_ = Drag::None;
    QPointF lastPixel_;
    std::optional<std::uint32_t> pressedVertex_;

    std::unique_ptr<Renderer> renderer_;
    QString rendererName_;
    bool software_ = false;
    bool refined_ = false;
    int restMs_ = 0;
    QTimer motion_;  ///< runs while things move, when a software driver draws drafts
};

}  // namespace weft::ui
