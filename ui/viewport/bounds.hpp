#pragma once

#include <QVector3D>
#include <algorithm>
#include <limits>

#include "core/mesh/mesh.hpp"

namespace weft::ui {

// The view works in floats, in metres from an anchor near the scene, so cloth far from the origin stays
// sharp.

inline QVector3D fromAnchor(const Point& point, const Point& anchor) {
    return {static_cast<float>(point[0] - anchor[0]), static_cast<float>(point[1] - anchor[1]),
            static_cast<float>(point[2] - anchor[2])};
}

inline Point toWorld(const QVector3D& offset, const Point& anchor) {
    return {anchor[0] + offset.x(), anchor[1] + offset.y(), anchor[2] + offset.z()};
}

inline float dot(const QVector3D& a, const QVector3D& b) {
    return QVector3D::dotProduct(a, b);
}

inline QVector3D cross(const QVector3D& a, const QVector3D& b) {
    return QVector3D::crossProduct(a, b);
}

struct Bounds {
    static constexpr float kFar = std::numeric_limits<float>::max();
    QVector3D low{kFar, kFar, kFar};
    QVector3D high{-kFar, -kFar, -kFar};

    void include(const QVector3D& point, float margin = 0) {
        for (int axis = 0; axis < 3; ++axis) {
            low[axis] = std::min(low[axis], point[axis] - margin);
            high[axis] = std::max(high[axis], point[axis] + margin);
        }
    }
    [[nodiscard]] QVector3D centre() const { return 0.5F * (low + high); }
    /// Never zero, so that it can scale things.
    [[nodiscard]] float radius() const { return std::max(0.5F * (high - low).length(), 1e-6F); }
};

}  // namespace weft::ui
