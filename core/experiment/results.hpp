#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string_view>

#include "core/data/table.hpp"
#include "core/experiment/scene.hpp"

namespace weft {

/// Consecutive frames of one scene, wherever they are kept.
struct Animation {
    std::shared_ptr<const Scene> scene;
    std::uint64_t first = 0;
    std::uint64_t last = 0;  ///< included
    /// May be called on any thread. Throws BadInput or RunFailure if the frame cannot be read.
    std::function<Frame(std::uint64_t index)> frame;
};

/// The tables and frames of a run, or the one table of a dataset. Those of a run that is going on grow, on
/// the thread that records them; all others never change, and may be read on any thread.
class Results {
public:
    virtual ~Results() = default;

    /// The tables without their rows. Reads no file.
    [[nodiscard]] virtual std::vector<Table> outlines() const = 0;
    /// Null if there is none of that name. Throws BadInput if its file is damaged.
    [[nodiscard]] virtual std::shared_ptr<const Table> table(std::string_view name) const = 0;
    /// The frames at hand: all, a stretch, or the last alone. Throws BadInput if their file is damaged.
    [[nodiscard]] virtual std::optional<Animation> animation() const = 0;
    /// How many frames that has. Reads no file.
    [[nodiscard]] virtual std::uint64_t framesAtHand() const {
        const std::optional<Animation> frames = animation();
        return frames ? frames->last - frames->first + 1 : 0;
    }
};

std::shared_ptr<const Results> makeResults(std::vector<std::shared_ptr<const Table>> tables,
                                           std::optional<Animation> animation = {});

/// `results` with other frames.
std::shared_ptr<const Results> withAnimation(const Results& results, std::optional<Animation> animation);

/// Holds the last frame in memory, and lets go of the rest.
Animation lastFrameOf(const Animation& animation);

Table outlineOf(const Table& table);

}  // namespace weft
