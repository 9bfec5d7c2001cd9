#pragma once

#include <map>

#include "core/experiment/diagnostic.hpp"
#include "ui/export/export_order.hpp"
#include "ui/plots/plot_sources.hpp"
#include "ui/session/recompute.hpp"

namespace weft::ui {

/// Whoever follows an export: a progress dialog and the log, or a terminal.
class ExportAudience {
public:
    virtual ~ExportAudience() = default;

    /// Says what is being done now. Events may be handled in it.
    virtual void begin(const std::string& step) = 0;
    /// Of that step. False cancels.
    virtual bool progress(double fraction) = 0;
    virtual void wrote(const Files& files) = 0;
    virtual void log(const Diagnostic& diagnostic) = 0;
};

/// "a.obj", or "a-00000.obj to a-00060.obj (61 files)".
std::string describe(const Files& files);

/// The steps that exports are made of. Each handles events while it works, and throws Cancelled. One that
/// fails tells the audience, and does not stop the others.
class Exporter {
public:
    Exporter(ExportAudience& audience, RecomputeOptions options)
        : audience_(audience), options_(std::move(options)) {}

    /// Where `run.results` lacks frames that the order needs, it is replaced by the run computed again. A run
    /// without a record is not kept, and gives the frames that it has. Returns whether the files were
    /// written.
    bool order(const ExportOrder& order, Run& run, const std::filesystem::path& folder);
    /// Each table as CSV and .npy, with the last frame's vertices. `results` does not grow.
    void tables(const Results& results, const std::filesystem::path& folder);
    void table(const Table& table, const std::filesystem::path& stem);
    /// As PDF, SVG and PNG.
    void figure(const Plot& plot, const PlotSources& sources, const std::filesystem::path& stem);
    /// Replaces `run.results`.
    void rerun(Run& run);
    bool makeFolder(const std::filesystem::path& folder);
    /// Says that `what` failed if `step` throws, and returns whether it did not.
    bool attempt(const std::string& what, const std::function<void()>& step);
    void warn(const std::string& message);

    /// Says what this machine could not make, and why. Returns the exit status that `weft run` would give.
    int finish();

private:
    void begin(const std::string& step);
    [[nodiscard]] ExportProgress progress() const;
    Animation framesFor(const ExportOrder& order, Run& run);
    void computeAgain(Run& run, const std::string& reason);

    ExportAudience& audience_;
    RecomputeOptions options_;
    std::map<std::string, std::vector<std::string>> leftOut_;  ///< by the reason
    int status_ = 0;
};

}  // namespace weft::ui
