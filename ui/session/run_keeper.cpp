#include "ui/session/run_keeper.hpp"

#include <QCoreApplication>
#include <QDateTime>
#include <bit>

#include "core/project/comparison.hpp"
#include "core/project/inputs.hpp"
#include "ui/session/project_model.hpp"
#include "ui/session/runner.hpp"
#include "ui/session/unused_name.hpp"

namespace weft::ui {
namespace {

constexpr int kLongRunMs = 30'000;
constexpr std::size_t kMostCachedRuns = 32;  // each holds files open

RunRecord describeStart(const RunKeeper::Launch& launch, const QDateTime& started) {
    const Experiment& given = launch.source.experiment;
    Captured captured = capture(launch.declared, given);
    return {.kind = given.kind,
            .given = std::move(captured.parameters),
            .resolved = capture(launch.declared, {given.kind, launch.resolved, given.base}).parameters,
            .inputs = std::move(captured.inputs),
            .version = QCoreApplication::applicationVersion().toStdString(),
            .started = started.toString(Qt::ISODate).toStdString()};
}

/// By bits, so that NaN equals NaN.
bool haveSameCells(const Column& a, const Column& b) {
    const auto* first = std::get_if<NumberCells>(&a.cells);
    const auto* second = std::get_if<NumberCells>(&b.cells);
    if (first == nullptr || second == nullptr) return a.cells == b.cells;
    const auto sameBits = [](double x, double y) {
        return std::bit_cast<std::uint64_t>(x) == std::bit_cast<std::uint64_t>(y);
    };
    return std::ranges::equal(*first, *second, sameBits);
}

bool haveSameTables(const Results& a, const Results& b) {
    return std::ranges::equal(a.outlines(), b.outlines(), [&](const Table& first, const Table& second) {
        return first.name == second.name &&
               std::ranges::equal(a.table(first.name)->columns, b.table(first.name)->columns, haveSameCells);
    });
}

std::shared_ptr<const Results> withLastFrame(const Results& results) {
    const auto frames = results.animation();
    return withAnimation(results, frames ? std::optional(lastFrameOf(*frames)) : std::nullopt);
}

}  // namespace

RunKeeper::RunKeeper(ProjectModel& model, Runner& runner, std::int64_t cacheBytes)
    : model_(model), runner_(runner), cacheBytes_(cacheBytes) {
    capturer_.setMaxThreadCount(1);
    connect(&runner, &Runner::stateChanged, this, [this] {
        if (!runner_.isActive()) keepUnasked();
    });
    connect(&model, &ProjectModel::replaced, this, [this] {
        settled_ = true;
        launch_ = {};
        linked_.reset();
        cached_.clear();
    });
}

void RunKeeper::begin(Launch launch) {
    rescue();
    launch_ = std::move(launch);
    settled_ = false;
    // Now, not when the run ends: its files may have changed by then.
    const auto task = std::make_shared<std::packaged_task<RunRecord()>>(
        [copy = launch_, now = QDateTime::currentDateTimeUtc()] { return describeStart(copy, now); });
    captured_ = task->get_future();
    capturer_.clear();
    capturer_.start([task] { (*task)(); });
}

void RunKeeper::rescue() {
    if (runner_.isActive() && runner_.busyMs() >= kLongRunMs) keepUnasked();
}

std::string RunKeeper::keep() {
    if (runner_.isActive() || !runner_.hasOutput() || launch_.source.id.empty()) return {};
    try {
        Run run = makeRun();
        name(run);
        link(run);
        model_.put("Keep Run", run);
        emit kept(false);
        return run.id;
    } catch (const std::exception& error) {
        emit logged({Level::Error, "project", std::string("The run cannot be kept: ") + error.what(), ""});
        return {};
    }
}

void RunKeeper::keepAnimation(const std::string& id, bool whole) {
    const Run* found = findById(model_.project().runs, id);
    if (found == nullptr) return;
    Run run = *found;
    try {
        run.results = whole ? resultsOf(run) : withLastFrame(*run.results);
    } catch (const std::runtime_error& error) {
        return emit logged({Level::Error, "project", error.what(), ""});
    }
    model_.put(whole ? "Keep Animation" : "Drop Animation", std::move(run));
}

const Run* RunKeeper::recordedRun() const {
    const auto linked = linked_.lock();
    return linked && linked == runner_.recording() ? findById(model_.project().runs, linkedId_) : nullptr;
}

std::shared_ptr<const Results> RunKeeper::resultsOf(const Run& run) const {
    for (const CachedFrames& each : cached_) {
        if (each.run == run.id && each.results->framesAtHand() > run.results->framesAtHand())
            return each.results;
    }
    return run.results;
}

void RunKeeper::keepUnasked() {
    if (std::exchange(settled_, true) || !runner_.hasOutput()) return;
    try {
        Run run = makeRun();
        if (const Run* repeated = launch_.evenIfSame ? nullptr : findRepeated(run)) {
            link(*repeated);
            return emit kept(false);
        }
        if (!launch_.framesFor.empty()) {
            if (runner_.state() != Runner::State::Done && !runner_.reachedLimit()) return;
            emit logged({Level::Warning, "project",
                         "The recomputed run is not the same as the kept one, so it is kept beside it.",
                         "Only the same version of Weft on the same device repeats a run to the last bit."});
        }
        name(run);
        link(run);
        model_.putUnasked(run);
        emit kept(runner_.busyMs() < kLongRunMs);
    } catch (const std::exception& error) {
        emit logged({Level::Error, "project", std::string("The run cannot be kept: ") + error.what(), ""});
    }
}

Run RunKeeper::makeRun() const {
    RunRecord record = captured_.get();
    record.device = runner_.deviceInUse();
    record.deviceName = runner_.deviceName();
    record.ending = runner_.state() == Runner::State::Done     ? RunEnding::Done
                    : runner_.state() == Runner::State::Failed ? RunEnding::Failed
                                                               : RunEnding::Stopped;
    record.failure = runner_.failure().toStdString();
    record.steered = runner_.wasSteered();
    record.frameCount = runner_.frameCount();
    record.result = runner_.summary();
    auto results = withLastFrame(*runner_.recording()->upTo(record.frameCount));
    return {.experiment = launch_.source.id,
            .record = std::make_shared<const RunRecord>(std::move(record)),
            .results = std::move(results)};
}

const Run* RunKeeper::findRepeated(const Run& run) const {
    const RunRecord& record = *run.record;
    const auto repeats = [&](const Run& earlier) {
        const bool comparable = launch_.framesFor.empty()
                                    ? earlier.experiment == run.experiment && !earlier.record->steered &&
                                          earlier.record->device == record.device &&
                                          earlier.record->ending == record.ending
                                    : earlier.id == launch_.framesFor;
        try {
            return comparable && earlier.record->frameCount == record.frameCount &&
                   differences({earlier.record.get(), &record}).empty() &&
                   haveSameTables(*earlier.results, *run.results);
        } catch (const std::runtime_error&) {
            return false;  // the earlier one is damaged, so this one is needed
        }
    };
    const std::vector<Run>& runs = model_.project().runs;
    const auto found = std::find_if(runs.rbegin(), runs.rend(), repeats);
    return record.steered || found == runs.rend() ? nullptr : &*found;
}

void RunKeeper::name(Run& run) {
    const std::vector<Run>& runs = model_.project().runs;
    const std::size_t earlier = std::ranges::count(runs, run.experiment, &Run::experiment);
    run.name = launch_.name.empty() ? unusedName(runs, launch_.source.name, earlier + 1)
                                    : unusedName(runs, launch_.name);
    run.id = model_.newId("run");
}

/// Notes that the runner's recording is of that run.
void RunKeeper::link(const Run& run) {
    const auto recording = runner_.recording();
    linked_ = recording;
    linkedId_ = run.id;
    if (!recording->scene) return;
    std::erase_if(cached_, [&](const CachedFrames& each) { return each.run == run.id; });
    cached_.push_back({run.id, recording->upTo(run.record->frameCount), recording->frames->bytes()});
    std::int64_t total = 0;
    for (const CachedFrames& each : cached_) total += each.bytes;
    while (cached_.size() > 1 && (total > cacheBytes_ || cached_.size() > kMostCachedRuns)) {
        total -= cached_.front().bytes;
        cached_.pop_front();
    }
}

}  // namespace weft::ui
