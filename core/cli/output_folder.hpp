#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/experiment/json_fwd.hpp"
#include "core/export/animation_writer.hpp"
#include "core/export/frame_files.hpp"
#include "core/export/frame_writer.hpp"
#include "core/export/series_writer.hpp"

namespace weft::cli {

/// What `--out` writes: result.json, the series and tables as .csv and .npy, and one of final.obj,
/// frames/00000.obj onwards and an animation.
/// An earlier run's files stay as they are until this run has something to put in their place.
class OutputFolder {
public:
    /// Makes the folder. `frameFormat` is what `--frames` takes, or empty. Throws BadInput if the folder
    /// cannot be written. Whatever would replace a file that the resolved `parameters` name throws BadInput
    /// too.
    OutputFolder(std::filesystem::path folder, const std::string& frameFormat, const Json& parameters);

    void declareSeries(const Quantity& abscissa, const std::vector<Quantity>& series);
    void sample(double abscissa, const std::vector<double>& values);
    void table(const Table& table);
    /// The place of a file that the run writes itself.
    std::filesystem::path claim(const std::string& name);
    void declareScene(const Scene& scene);
    void frame(const Frame& frame);

    [[nodiscard]] bool hasOutput() const { return hasSamples_ || frameCount_ > 0 || !tables_.empty(); }

    /// Completes the files, and returns notes that say what is where.
    std::vector<std::string> finish(const Json& result);

private:
    void findInputs(const Json& parameters);
    void refuseToReplace(const std::filesystem::path& file) const;
    [[nodiscard]] std::filesystem::path placeFor(const std::string& name) const;
    [[nodiscard]] FrameFiles frameFiles(const std::string& ending) const;
    [[nodiscard]] std::vector<std::filesystem::path> existingFrames() const;
    [[nodiscard]] bool writesFrameFiles() const { return frameFormatOf(frameEnding_).has_value(); }
    void finishMeshes(std::vector<std::string>& written);
    void writeTables(std::vector<std::string>& written) const;

    std::filesystem::path folder_;
    std::string frameEnding_;  ///< empty if only the last frame is kept
    std::vector<std::filesystem::path> inputs_;
    std::optional<SeriesWriter> series_;
    bool hasSamples_ = false;
    std::vector<Table> tables_;
    std::vector<std::string> claimed_;
    Scene scene_;
    std::optional<FrameWriter> frames_;
    std::unique_ptr<AnimationWriter> animation_;
    Frame lastFrame_;
    std::uint64_t frameCount_ = 0;
};

}  // namespace weft::cli
