#include "ui/export/exporter.hpp"

#include <fmt/format.h>

#include "core/io/paths.hpp"
#include "ui/common/text.hpp"
#include "ui/export/background.hpp"
#include "ui/export/interruptions.hpp"
#include "ui/plots/figure_export.hpp"

namespace weft::ui {
namespace {

namespace fs = std::filesystem;

constexpr const char* kSource = "export";
constexpr const char* kSteered = "was steered by hand, which computing it again would not repeat";

}  // namespace

std::string describe(const Files& files) {
    std::string first = utf8(files.front());
    if (files.size() == 1) return first;
    const std::string last = utf8(files.back().filename());
    return files.size() == 2 ? first + " and " + last
                             : fmt::format("{} to {} ({} files)", first, last, files.size());
}

bool Exporter::order(const ExportOrder& order, Run& run, const fs::path& folder) {
    return attempt(utf8(folder / pathFromUtf8(order.name)), [&] {
        check(order, folder);
        const Animation frames = framesFor(order, run);
        begin("Writing " + order.name);
        audience_.wrote(carryOut(order, frames, folder, progress()));
    });
}

void Exporter::tables(const Results& results, const fs::path& folder) {
    if (!makeFolder(folder)) return;
    FileNamer namer;
    const auto write = [&](const std::string& name,
                           const std::function<std::shared_ptr<const Table>()>& read) {
        const fs::path stem = folder / pathFromUtf8(namer.nameFor(name));
        attempt(utf8(stem), [&] {
            std::shared_ptr<const Table> found;
            inBackground([&](const ExportProgress&) { found = read(); }, progress());
            if (found && !found->columns.empty()) table(*found, stem);
        });
    };
    for (const Table& outline : results.outlines())
        write(outline.name, [&] { return results.table(outline.name); });
    write(kVertexTable, [&]() -> std::shared_ptr<const Table> {
        const auto frames = results.animation();
        return frames ? std::make_shared<Table>(vertexTable(*frames->scene, frames->frame(frames->last)))
                      : nullptr;
    });
}

void Exporter::table(const Table& table, const fs::path& stem) {
    for (const char* ending : {".csv", ".npy"}) {
        const fs::path file = fs::path(stem) += ending;
        attempt(utf8(file), [&] {
            begin("Writing " + utf8(file.filename()));
            inBackground([&](const ExportProgress&) { exportTable(file, table); }, progress());
            audience_.wrote({file});
        });
    }
}

void Exporter::figure(const Plot& plot, const PlotSources& sources, const fs::path& stem) {
    std::vector<std::string> warnings;  // the same for each format
    for (const char* ending : {".pdf", ".svg", ".png"}) {
        const fs::path file = fs::path(stem) += ending;
        attempt(utf8(file), [&] {
            begin("Drawing " + utf8(file.filename()));
            warnings = exportFigure(fromPath(file), plot, sources);
            audience_.wrote({file});
        });
    }
    for (const std::string& warning : warnings) warn(plot.name + ": " + warning);
}

void Exporter::rerun(Run& run) {
    if (run.record->steered)
        return warn(fmt::format("“{}” {}. Its kept results are used.", run.name, kSteered));
    if (!attempt(fmt::format("a fresh run of “{}”", run.name), [&] { computeAgain(run, ""); }))
        warn(fmt::format("The kept results of “{}” are used.", run.name));
}

bool Exporter::makeFolder(const fs::path& folder) {
    return attempt(utf8(folder), [&] {
        std::error_code error;
        fs::create_directories(folder, error);
        if (error) throw RunFailure("cannot make that folder: " + error.message());
    });
}

bool Exporter::attempt(const std::string& what, const std::function<void()>& step) {
    try {
        step();
        return true;
    } catch (const Cancelled&) {
        throw;
    } catch (const Unavailable& lack) {
        leftOut_[lack.what()].push_back(what);
    } catch (const std::exception& error) {
        status_ = std::max(status_, dynamic_cast<const BadInput*>(&error) != nullptr ? 2 : 1);
        const std::string cause = error.what();
        const bool namesIt = cause.find(what) != std::string::npos;
        audience_.log(
            {Level::Error, kSource, "Cannot export" + (namesIt ? "" : ' ' + what) + ": " + cause, ""});
    }
    return false;
}

void Exporter::warn(const std::string& message) {
    audience_.log({Level::Warning, kSource, message, ""});
}

int Exporter::finish() {
    for (const auto& [reason, files] : leftOut_)
        warn(fmt::format("Left out, because {}:\n  {}", reason, fmt::join(files, "\n  ")));
    return status_;
}

void Exporter::begin(const std::string& step) {
    audience_.begin(step);
    report(progress(), 0);
}

ExportProgress Exporter::progress() const {
    return [this](double fraction) { return audience_.progress(fraction); };
}

Animation Exporter::framesFor(const ExportOrder& order, Run& run) {
    const std::uint64_t frameCount = run.record ? run.record->frameCount : 0;
    std::optional<Animation> frames = run.results->animation();
    if (hasFramesFor(order, frames, frameCount)) return *frames;
    if (run.record && !run.record->steered) {
        computeAgain(run, ", as its frames are not at hand");
        frames = run.results->animation();
        if (hasFramesFor(order, frames, frameCount)) return *frames;
    }
    if (frames && !order.frame && frames->first < frames->last) {
        warn(fmt::format("{} has only frames {} to {}, as no others are at hand.", order.name, frames->first,
                         frames->last));
        return *frames;
    }
    const bool steered = run.record && run.record->steered;
    throw RunFailure(fmt::format("the frames of “{}” are not at hand{}", run.name,
                                 steered ? std::string(", and it ") + kSteered : ""));
}

void Exporter::computeAgain(Run& run, const std::string& reason) {
    const std::string step = fmt::format("Computing “{}” again{}", run.name, reason);
    audience_.log({Level::Info, kSource, step + '.', ""});
    begin(step);
    auto results = recompute(*run.record, options_, progress());
    if (!results) throw Cancelled();
    run.results = std::move(results);
}

}  // namespace weft::ui
