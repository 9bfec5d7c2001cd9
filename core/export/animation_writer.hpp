#pragma once

#include <filesystem>
#include <memory>
#include <vector>

#include "core/experiment/scene.hpp"

namespace weft {

/// Takes frames one at a time, and holds none of them. Unless it is finished, it leaves no file and changes
/// none. Throws RunFailure for a file that cannot be written, and BadInput past a format's limits.
class AnimationWriter {
public:
    virtual ~AnimationWriter() = default;

    virtual void add(const Frame& frame) = 0;
    /// After at least one frame. Returns the files.
    virtual std::vector<std::filesystem::path> finish() = 0;
};

/// For the endings that `exportAnimation` knows. `scene` must outlive the writer, which may be finished short
/// of `mostFrames`.
std::unique_ptr<AnimationWriter> openAnimation(const std::filesystem::path& file, const Scene& scene,
                                               std::uint64_t mostFrames);

// The formats among which it chooses.

std::unique_ptr<AnimationWriter> openGltf(const std::filesystem::path& file, const Scene& scene,
                                          std::uint64_t mostFrames);
std::unique_ptr<AnimationWriter> openPointCache(const std::filesystem::path& file, const Scene& scene);
std::unique_ptr<AnimationWriter> openMeshSequence(const std::filesystem::path& file, const Scene& scene);

/// In lower case, with its dot.
std::string endingOf(const std::filesystem::path& file);

}  // namespace weft
