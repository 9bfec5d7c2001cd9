#include "ui/viewport/camera.hpp"

#include <QtMath>
#include <cmath>

namespace weft::ui {
namespace {

constexpr float kFieldOfView = 32;  // degrees, vertical
constexpr float kDegreesPerPixel = 0.35F;
constexpr float kZoomPerStep = 0.87F;

}  // namespace

void Camera::fit(const Bounds& bounds) {
    target_ = bounds.centre();
    sceneRadius_ = bounds.radius();
    // Far enough back for each corner of the box to be on screen.
    distance_ = 1.5F * sceneRadius_;
    const QVector3D half = 0.5F * (bounds.high - bounds.low);
    for (int corner = 0; corner < 8; ++corner) {
        const QVector3D offset =
            half * QVector3D(corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1);
        const float across = std::max(std::abs(dot(offset, right())) / static_cast<float>(size_.width()),
                                      std::abs(dot(offset, up())) / static_cast<float>(size_.height()));
        distance_ = std::max(distance_, 2.1F * across * focalLength() - dot(offset, forward()));
    }
}

void Camera::orbit(QPointF pixels) {
    lookFrom(azimuth_ - kDegreesPerPixel * static_cast<float>(pixels.x()),
             elevation_ + kDegreesPerPixel * static_cast<float>(pixels.y()));
}

void Camera::pan(QPointF pixels) {
    target_ += (static_cast<float>(pixels.y()) * up() - static_cast<float>(pixels.x()) * right()) *
               distance_ / focalLength();
}

void Camera::zoom(float steps, QPointF at) {
    const float wanted = distance_ * std::pow(kZoomPerStep, steps);
    const float factor = std::clamp(wanted, 2e-3F * sceneRadius_, 200 * sceneRadius_) / distance_;
    const QVector3D fixed = unproject(at, target_);
    target_ = fixed + factor * (target_ - fixed);
    distance_ *= factor;
}

void Camera::lookFrom(float azimuth, float elevation) {
    azimuth_ = std::remainder(azimuth, 360.0F);
    elevation_ = std::clamp(elevation, -90.0F, 90.0F);
    const float around = qDegreesToRadians(azimuth_);
    const float above = qDegreesToRadians(elevation_);
    forward_ =
        -QVector3D(std::cos(around) * std::cos(above), std::sin(around) * std::cos(above), std::sin(above));
    right_ = {-std::sin(around), std::cos(around), 0};
}

void Camera::lookAt(const QVector3D& target, float distance) {
    target_ = target;
    distance_ = distance;
}

QMatrix4x4 Camera::worldToClip() const {
    QMatrix4x4 matrix;
    matrix.perspective(kFieldOfView, static_cast<float>(aspect()), 0.02F * distance_,
                       10 * distance_ + 100 * sceneRadius_);
    matrix.lookAt({}, forward(), up());
    matrix.translate(-eye());
    return matrix;
}

Ray Camera::rayThrough(QPointF pixel) const {
    const auto x = static_cast<float>(pixel.x() - 0.5 * size_.width());
    const auto y = static_cast<float>(0.5 * size_.height() - pixel.y());
    return {eye(), (focalLength() * forward() + x * right() + y * up()).normalized()};
}

QVector3D Camera::unproject(QPointF pixel, const QVector3D& point) const {
    const Ray ray = rayThrough(pixel);
    return ray.origin + ray.direction * dot(point - ray.origin, forward()) / dot(ray.direction, forward());
}

QPointF Camera::project(const QVector3D& point) const {
    const QVector3D offset = point - eye();
    const float depth = dot(offset, forward());
    if (depth <= 0) return {-1e6, -1e6};
    const float scale = focalLength() / depth;
    return {0.5 * size_.width() + scale * dot(offset, right()),
            0.5 * size_.height() - scale * dot(offset, up())};
}

float Camera::focalLength() const {
    return 0.5F * static_cast<float>(size_.height()) / std::tan(qDegreesToRadians(0.5F * kFieldOfView));
}

}  // namespace weft::ui
