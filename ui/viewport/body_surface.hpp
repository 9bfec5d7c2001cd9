#pragma once

#include <optional>

#include "ui/viewport/surface.hpp"

namespace weft::ui {

/// A body as posed in one frame. Its vertices are split along creases, so that a box has flat faces and a
/// figure smooth ones. A body that deforms keeps the creases of its start.
class BodySurface {
public:
    /// `body` must outlive it.
    explicit BodySurface(const Body& body);

    /// Costs little if nothing has changed.
    void setPose(const BodyPose& pose, const Point& anchor);

    [[nodiscard]] const Surface& surface() const { return surface_; }
    /// Goes up whenever the vertices move.
    [[nodiscard]] std::uint64_t version() const { return version_; }

private:
    const Body* body_;
    std::vector<std::uint32_t> sources_;  ///< [the surface's vertex] the body's
    Surface surface_;
    std::optional<BodyPose> pose_;
    std::uint64_t version_ = 0;
};

}  // namespace weft::ui
