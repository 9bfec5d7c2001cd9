#include "core/cli/output_folder.hpp"

#include <fmt/core.h>

#include "core/experiment/json_text.hpp"
#include "core/experiment/parameter_text.hpp"
#include "core/io/paths.hpp"

namespace weft::cli {
namespace {

namespace fs = std::filesystem;

constexpr const char* kResult = "result.json";
constexpr const char* kSeries = "series.csv";
constexpr const char* kFinal = "final.obj";
constexpr std::size_t kFrameDigits = 5;
constexpr std::uint64_t kFirstLongFrameNumber = 100'000;

std::string frameName(std::uint64_t index, MeshFormat format) {
    return fmt::format("{:0{}}.{}", index, kFrameDigits, format == MeshFormat::Obj ? "obj" : "ply");
}

bool hasFrameName(const fs::path& file) {
    const std::string stem = utf8(file.stem());
    return stem.size() == kFrameDigits && stem.find_first_not_of("0123456789") == std::string::npos &&
           (file.extension() == ".obj" || file.extension() == ".ply");
}

/// A longer number counts only in an unbroken sequence, so that a user's 20250131.obj is no frame.
std::vector<fs::path> framesIn(const fs::path& folder) {
    std::vector<fs::path> frames;
    std::error_code absent;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, absent)) {
        if (hasFrameName(entry.path()) && entry.is_regular_file()) frames.push_back(entry.path());
    }
    for (const MeshFormat format : {MeshFormat::Obj, MeshFormat::Ply}) {
        const auto has = [&](std::uint64_t index) {
            return is_regular_file(folder / frameName(index, format), absent);
        };
        for (std::uint64_t index = kFirstLongFrameNumber; has(index - 1) && has(index); ++index) {
            frames.push_back(folder / frameName(index, format));
        }
    }
    return frames;
}

/// Only trying tells: permissions do not show a read-only or network file system's refusal.
void requireWritable(const fs::path& folder, const std::string& firstFile) {
    std::error_code error;
    create_directories(folder, error);
    if (error) throw BadInput(fmt::format("--out: cannot make {}: {}", utf8(folder), error.message()));
    try {
        const AtomicFile discarded(folder / firstFile);
    } catch (const RunFailure& failure) {
        throw BadInput(fmt::format("--out: {}", failure.what()));
    }
}

std::string columnTitle(const Quantity& quantity) {
    std::string title = quantity.name + (quantity.unit.empty() ? "" : " (" + quantity.unit + ")");
    if (title.find_first_of(",\"\r\n") == std::string::npos) return title;
    std::string quoted = "\"";
    for (const char letter : title) quoted.append(letter == '"' ? 2 : 1, letter);
    return quoted + '"';
}

}  // namespace

OutputFolder::OutputFolder(fs::path folder, std::optional<MeshFormat> frameFormat, const Json& parameters)
    : folder_(std::move(folder)), frameFormat_(frameFormat) {
    refuseToReplace(parameters);
    requireWritable(folder_, kResult);
    if (frameFormat_) requireWritable(framesFolder(), frameName(0, *frameFormat_));
}

void OutputFolder::refuseToReplace(const Json& parameters) const {
    if (parameters.is_structured()) {
        for (const Json& part : parameters) refuseToReplace(part);
    }
    if (!parameters.is_string()) return;
    const fs::path input = pathFromUtf8(parameters.get<std::string>());
    std::error_code absent;
    const bool replaced = frameFormat_
                              ? hasFrameName(input) && equivalent(input.parent_path(), framesFolder(), absent)
                              : equivalent(input, folder_ / kFinal, absent);
    if (replaced) {
        throw BadInput(
            fmt::format("--out: the run would replace its own input {}; choose another folder", utf8(input)));
    }
}

void OutputFolder::declareSeries(const Quantity& abscissa, const std::vector<Quantity>& series) {
    std::string titles = columnTitle(abscissa);
    for (const Quantity& quantity : series) titles += "," + columnTitle(quantity);
    series_.emplace(folder_ / kSeries).write(titles + "\n");
}

void OutputFolder::sample(double abscissa, const std::vector<double>& values) {
    std::string row = fmt::format("{}", abscissa);
    for (const double value : values) row += fmt::format(",{}", value);
    if (series_) series_->write(row + "\n");
    hasSamples_ = true;
}

void OutputFolder::table(const Table& table) {
    std::erase_if(tables_, [&](const Table& earlier) { return earlier.name == table.name; });
    tables_.push_back(table);
}

fs::path OutputFolder::claim(const std::string& name) {
    claimed_.push_back(name);
    return folder_ / pathFromUtf8(name);
}

void OutputFolder::frame(const Frame& frame) {
    if (frameFormat_) {
        if (frameCount_ == 0) removeEarlierFrames();
        writeMesh(framesFolder() / frameName(frame.index, *frameFormat_), *frameFormat_, frame.positions,
                  triangles_);
    } else {
        lastPositions_ = frame.positions;
    }
    ++frameCount_;
}

void OutputFolder::removeEarlierFrames() const {
    for (const fs::path& frame : framesIn(framesFolder())) {
        std::error_code error;
        remove(frame, error);
        if (error) throw RunFailure(fmt::format("cannot remove {}: {}", utf8(frame), error.message()));
    }
}

std::vector<std::string> OutputFolder::finish(const Json& result) {
    const bool wroteFrames = frameFormat_ && frameCount_ > 0;
    const bool hasFinal = !frameFormat_ && frameCount_ > 0;
    std::vector<std::string> written;
    if (wroteFrames) written.push_back(fmt::format("frames 0 to {}", frameCount_ - 1));
    if (hasFinal) {
        writeMesh(folder_ / kFinal, MeshFormat::Obj, lastPositions_, triangles_);
        written.emplace_back(kFinal);
    }
    if (series_) {
        series_->commit();
        written.emplace_back(kSeries);
    }
    writeFileAtomically(folder_ / kResult, jsonText(result, 2) + "\n");
    written.emplace_back(kResult);

    std::vector<std::string> earlier;
    if (!wroteFrames && !framesIn(framesFolder()).empty()) earlier.emplace_back("frames");
    if (!hasFinal && exists(folder_ / kFinal)) earlier.emplace_back(kFinal);
    if (!series_ && exists(folder_ / kSeries)) earlier.emplace_back(kSeries);

    std::vector<std::string> notes{fmt::format("wrote {} to {}", joined(written), utf8(folder_))};
    if (!earlier.empty()) notes.push_back("also there, from an earlier run: " + joined(earlier));
    return notes;
}

}  // namespace weft::cli
