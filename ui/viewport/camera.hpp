#pragma once

#include <QMatrix4x4>
#include <QPointF>
#include <QSizeF>

#include "ui/viewport/bounds.hpp"

namespace weft::ui {

struct Ray {
    QVector3D origin;
    QVector3D direction;  ///< of length 1
};

/// Orbits a target with z up. Screen positions are in the widget's logical pixels.
class Camera {
public:
    Camera() { lookFrom(kHomeAzimuth, kHomeElevation); }

    static constexpr float kHomeAzimuth = -58;
    static constexpr float kHomeElevation = 22;

    void setViewSize(QSizeF size) { size_ = size; }
    void fit(const Bounds& bounds);
    void orbit(QPointF pixels);
    void pan(QPointF pixels);
    /// Positive steps move in, towards the point under `at`.
    void zoom(float steps, QPointF at);
    /// In degrees: about z from the x axis, and up from the horizon.
    void lookFrom(float azimuth, float elevation);
    void lookAt(const QVector3D& target, float distance);

    [[nodiscard]] QVector3D target() const { return target_; }
    [[nodiscard]] float distance() const { return distance_; }
    [[nodiscard]] float azimuth() const { return azimuth_; }
    [[nodiscard]] float elevation() const { return elevation_; }
    [[nodiscard]] double aspect() const { return size_.width() / size_.height(); }
    [[nodiscard]] QVector3D eye() const { return target_ - distance_ * forward(); }
    [[nodiscard]] QVector3D forward() const { return forward_; }
    [[nodiscard]] QVector3D right() const { return right_; }
    [[nodiscard]] QVector3D up() const { return cross(right(), forward()); }
    [[nodiscard]] QMatrix4x4 worldToClip() const;

    [[nodiscard]] Ray rayThrough(QPointF pixel) const;
    /// Where that ray meets the plane through `point` that faces the camera.
    [[nodiscard]] QVector3D unproject(QPointF pixel, const QVector3D& point) const;
    /// Far off screen for a point behind the eye.
    [[nodiscard]] QPointF project(const QVector3D& point) const;

private:
    /// Pixels for each unit of offset at unit depth.
    [[nodiscard]] float focalLength() const;

    QSizeF size_{640, 480};
    QVector3D target_;
    float distance_ = 3;
    float sceneRadius_ = 1;
    float azimuth_ = 0;
    float elevation_ = 0;
    QVector3D forward_;
    QVector3D right_;
};

}  // namespace weft::ui
