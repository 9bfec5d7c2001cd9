#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "core/experiment/scene.hpp"
#include "core/io/atomic_file.hpp"

namespace weft {

enum class FrameFormat { Obj, Ply, Stl };

/// `ending` is in lower case, with its dot.
std::optional<FrameFormat> frameFormatOf(std::string_view ending);

/// Throws RunFailure unless `frame` has the scene's vertices and fields.
void requireFit(const Frame& frame, const Scene& scene);

/// Writes frames of one scene as meshes. What they share is encoded once.
class FrameWriter {
public:
    /// `scene` must outlive this.
    FrameWriter(FrameFormat format, const Scene& scene);

    /// Atomically. Throws RunFailure.
    void write(const std::filesystem::path& file, const Frame& frame) const;
    void write(AtomicFile& file, const Frame& frame) const;

private:
    FrameFormat format_;
    const Scene& scene_;
    std::string head_;                   ///< before the positions
    std::string tail_;                   ///< after them
    std::vector<TexturePoint> texture_;  ///< [vertex] for PLY, or empty
};

}  // namespace weft
