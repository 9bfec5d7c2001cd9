#pragma once

#include "core/export/export_file.hpp"
#include "core/project/project.hpp"

namespace weft::ui {

using Files = std::vector<std::filesystem::path>;

/// Throws at once what `carryOut` would throw whatever the frames: Unavailable, BadInput or RunFailure.
void check(const ExportOrder& order, const std::filesystem::path& folder);

/// Whether the frames at hand are enough, of a run that made `frameCount`.
bool hasFramesFor(const ExportOrder& order, const std::optional<Animation>& animation,
                  std::uint64_t frameCount);

/// Writes the order's frame, or else all of `animation`, into `folder` under the order's name. The work is
/// done on another thread, while this one handles events. Also throws Cancelled.
Files carryOut(const ExportOrder& order, const Animation& animation, const std::filesystem::path& folder,
               const ExportProgress& progress = {});

}  // namespace weft::ui
