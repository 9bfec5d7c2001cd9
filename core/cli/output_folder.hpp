#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/data/table.hpp"
#include "core/experiment/json_fwd.hpp"
#include "core/experiment/scene.hpp"
#include "core/io/atomic_file.hpp"
#include "core/mesh/write_mesh.hpp"

namespace weft::cli {

/// What `--out` writes: result.json, series.csv, and either frames/00000.obj onwards or final.obj.
/// An earlier run's files stay as they are until this run has something to put in their place.
class OutputFolder {
public:
    /// Makes the folder. Throws BadInput if it cannot be written, or if the run would replace a file that
    /// its resolved `parameters` name as input.
    OutputFolder(std::filesystem::path folder, std::optional<MeshFormat> frameFormat, const Json& parameters);

    void declareSeries(const Quantity& abscissa, const std::vector<Quantity>& series);
    void sample(double abscissa, const std::vector<double>& values);
    void table(const Table& table);
    /// The place of a file that the run writes itself.
    std::filesystem::path claim(const std::string& name);
    void declareScene(const Scene& scene) { triangles_ = scene.triangles; }
    void frame(const Frame& frame);

    [[nodiscard]] bool hasOutput() const { return hasSamples_ || frameCount_ > 0; }

    /// Completes the files, and returns notes that say what is where.
    std::vector<std::string> finish(const Json& result);

private:
    void refuseToReplace(const Json& parameters) const;
    void removeEarlierFrames() const;
    [[nodiscard]] std::filesystem::path framesFolder() const { return folder_ / "frames"; }

    std::filesystem::path folder_;
    std::optional<MeshFormat> frameFormat_;
    std::optional<AtomicFile> series_;
    bool hasSamples_ = false;
    std::vector<Table> tables_;
    std::vector<std::string> claimed_;
    std::vector<Triangle> triangles_;
    std::vector<Point> lastPositions_;
    std::uint64_t frameCount_ = 0;
};

}  // namespace weft::cli
