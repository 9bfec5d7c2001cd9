#include "core/export/export_file.hpp"

#include <fmt/core.h>

#include "core/data/csv.hpp"
#include "core/data/npy.hpp"
#include "core/data/unicode.hpp"
#include "core/export/animation_writer.hpp"
#include "core/export/frame_writer.hpp"
#include "core/io/paths.hpp"

namespace weft {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuseEnding(const fs::path& file, std::string_view endings) {
    throw BadInput(fmt::format("cannot write {}: the name must end in {}", utf8(file), endings));
}

}  // namespace

std::string endingOf(const fs::path& file) {
    return lowerCase(utf8(file.extension()));
}

void exportTable(const fs::path& file, const Table& table) {
    if (endingOf(file) == ".csv") return writeCsv(file, table);
    if (endingOf(file) == ".npy") return writeFileAtomically(file, npyBytes(table));
    refuseEnding(file, ".csv or .npy");
}

void exportFrame(const fs::path& file, const Scene& scene, const Frame& frame) {
    const std::optional<FrameFormat> format = frameFormatOf(endingOf(file));
    if (!format) refuseEnding(file, ".obj, .ply or .stl");
    FrameWriter(*format, scene).write(file, frame);
}

std::unique_ptr<AnimationWriter> openAnimation(const fs::path& file, const Scene& scene,
                                               std::uint64_t mostFrames) {
    const std::string ending = endingOf(file);
    if (ending == ".glb" || ending == ".gltf") return openGltf(file, scene, mostFrames);
    if (ending == ".pc2") return openPointCache(file, scene);
    if (frameFormatOf(ending)) return openMeshSequence(file, scene);
    refuseEnding(file, ".glb, .gltf, .pc2, .obj, .ply or .stl");
}

std::vector<fs::path> exportAnimation(const fs::path& file, const Animation& animation,
                                      const ExportProgress& progress) {
    const std::uint64_t count = animation.last - animation.first + 1;
    const std::unique_ptr<AnimationWriter> writer = openAnimation(file, *animation.scene, count);
    for (std::uint64_t done = 1; done <= count; ++done) {
        writer->add(animation.frame(animation.first + done - 1));
        if (progress && !progress(static_cast<double>(done) / static_cast<double>(count))) return {};
    }
    return writer->finish();
}

Table vertexTable(const Scene& scene, const Frame& frame) {
    requireFit(frame, scene);
    Table table{kVertexTable};
    for (const char* axis : {"x", "y", "z"}) {
        NumberCells cells;
        cells.reserve(frame.positions.size());
        for (const Point& position : frame.positions) cells.push_back(position[table.columns.size()]);
        table.columns.push_back({{axis, "m"}, std::move(cells)});
    }
    for (std::size_t i = 0; i < scene.fields.size(); ++i) {
        table.columns.push_back(
            {scene.fields[i], NumberCells(frame.fields[i].begin(), frame.fields[i].end())});
    }
    return table;
}

}  // namespace weft
