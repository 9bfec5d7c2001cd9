#include <fmt/core.h>

#include <fstream>

#include "core/data/bytes.hpp"
#include "core/export/animation_writer.hpp"
#include "core/export/frame_writer.hpp"
#include "core/io/errors.hpp"
#include "core/io/paths.hpp"

namespace weft {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kBaseTitle = "# The base mesh of a point cache from Weft: metres, z up.";

struct Header {
    std::array<char, 12> signature{"POINTCACHE2"};
    std::uint32_t version = 1;
    std::uint32_t points = 0;
    float firstFrame = 0;
    float framesPerSample = 1;
    std::uint32_t samples = 0;
};
static_assert(sizeof(Header) == 32);

/// The user named only the cache, and skirt.obj beside skirt.pc2 may well be the experiment's own input.
fs::path baseMeshOf(const fs::path& cache) {
    fs::path base = fs::path(cache).replace_extension(".obj");
    std::error_code absent;
    if (!is_regular_file(base, absent)) return base;
    std::string start(kBaseTitle.size(), ' ');
    std::ifstream(base).read(start.data(), static_cast<std::streamsize>(start.size()));
    if (start == kBaseTitle) return base;
    throw BadInput(fmt::format("the base mesh of {} would replace {}; choose another name",
                               utf8(cache.filename()), utf8(base)));
}

/// Blender drops a vertex that nothing uses, and then refuses the cache for its count.
std::string edgesToUnusedVertices(const Scene& scene) {
    std::vector<bool> used(scene.vertexCount);
    for (const Triangle& triangle : scene.triangles) {
        for (const std::uint32_t vertex : triangle) used[vertex] = true;
    }
    std::string lines;
    for (std::uint32_t vertex = 0; vertex < scene.vertexCount; ++vertex) {
        if (!used[vertex])
            lines += fmt::format("l {} {}\n", vertex + 1, vertex == 0 ? scene.vertexCount : vertex);
    }
    return lines;
}

class PointCacheWriter final : public AnimationWriter {
public:
    PointCacheWriter(const fs::path& file, const Scene& scene)
        : scene_(scene), files_{file, baseMeshOf(file)}, cache_(files_[0]), base_(files_[1]) {
        header_.points = scene.vertexCount;
        cache_.write(bytesOf(header_));
    }

    void add(const Frame& frame) override {
        requireFit(frame, scene_);
        if (header_.samples++ == 0) {
            base_.write(fmt::format("{} {} frames a second.\ns 1\n", kBaseTitle, scene_.frameRate));
            FrameWriter(FrameFormat::Obj, scene_).write(base_, frame);
            base_.write(edgesToUnusedVertices(scene_));
        }
        std::vector<float> coordinates;
        coordinates.reserve(3 * frame.positions.size());
        for (const Point& position : frame.positions) {
            for (const double coordinate : position) coordinates.push_back(static_cast<float>(coordinate));
        }
        cache_.write(bytesOf(coordinates));
    }

    std::vector<fs::path> finish() override {
        cache_.seek(0);
        cache_.write(bytesOf(header_));
        base_.commit();
        cache_.commit();
        return files_;
    }

private:
    const Scene& scene_;
    std::vector<fs::path> files_;
    AtomicFile cache_;
    AtomicFile base_;
    Header header_;
};

}  // namespace

std::unique_ptr<AnimationWriter> openPointCache(const fs::path& file, const Scene& scene) {
    return std::make_unique<PointCacheWriter>(file, scene);
}

}  // namespace weft
