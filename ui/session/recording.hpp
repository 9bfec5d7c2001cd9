#pragma once

#include "core/experiment/results.hpp"
#include "ui/session/frame_cache.hpp"

namespace weft::ui {

/// What one run has produced so far.
struct Recording final : Results {
    [[nodiscard]] std::vector<Table> outlines() const override;
    [[nodiscard]] std::shared_ptr<const Table> table(std::string_view name) const override;
    [[nodiscard]] std::optional<Animation> animation() const override;

    /// Adds an empty one if need be.
    Table& series();
    /// Replaces the one of the same name.
    void put(Table table);
    /// What had come by the given number of frames, as results that no longer grow.
    [[nodiscard]] std::shared_ptr<const Results> upTo(std::uint64_t frameLimit) const;

    std::shared_ptr<const Scene> scene;  ///< null for a kind that has no frames
    std::shared_ptr<FrameCache> frames;
    std::uint64_t frameCount = 0;  ///< that the tables have kept up with; the cache may be ahead
    std::vector<std::shared_ptr<Table>> tables;
};

}  // namespace weft::ui
