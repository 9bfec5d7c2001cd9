#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

#include "core/data/table.hpp"
#include "core/experiment/diagnostic.hpp"
#include "core/experiment/json.hpp"
#include "core/experiment/scene.hpp"

namespace weft {

/// A vertex that the user drags towards a point.
struct Grab {
    std::uint32_t vertex = 0;
    Point target{};  ///< m
};

/// What the user has asked of a run in progress.
struct Steering {
    std::optional<Json> parameters;  ///< resolved and complete; present once after live ones changed
    std::optional<Grab> grab;        ///< present for as long as the vertex is held
};

/// A run's only link to whoever started it. The command line, the worker and tests each implement one.
class RunContext {
public:
    virtual ~RunContext() = default;

    virtual void log(const Diagnostic& diagnostic) = 0;
    virtual void progress(double fraction) = 0;

    /// Declared before the first sample. After live parameters change, it may come again with more at the
    /// end.
    virtual void declareSeries(const Quantity& abscissa, const std::vector<Quantity>& series) = 0;
    virtual void sample(double abscissa, const std::vector<double>& values) = 0;

    /// False if nobody looks at tables, so that a run need not work them out.
    [[nodiscard]] virtual bool wantsTables() const = 0;
    /// Replaces any earlier table of the same name.
    virtual void table(const Table& table) = 0;

    /// Where to write a result that is too large for a table, or nothing if the user named no folder.
    virtual std::optional<std::filesystem::path> outputFile(const std::string& name) = 0;

    /// False if nobody looks at frames, so that a run need not fetch them from its device.
    [[nodiscard]] virtual bool wantsFrames() const = 0;
    /// Declared once, before the first frame.
    virtual void declareScene(const Scene& scene) = 0;
    virtual void frame(const Frame& frame) = 0;

    /// Called before each frame after the first. Blocks while the run is paused or ahead of real time.
    virtual Steering awaitTurn() = 0;
    /// Cheap. A run that sees true returns its summary so far.
    [[nodiscard]] virtual bool stopRequested() const = 0;
};

}  // namespace weft
