#include "tests/project/sample_project.hpp"

#include <fmt/ranges.h>

#include <cmath>
#include <limits>

#include "core/project/inputs.hpp"

namespace weft::sample {
namespace {

constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();
constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr std::uint64_t kHighest = std::numeric_limits<std::uint64_t>::max();
const std::string kOddText = "Größe 布 🧵 \u202e \"'\\ \t\n=1+1";

Plot plot() {
    return {"p1",
            kOddText,
            PlotStyle::HeatMap,
            {{"r1", "series", "a", "b", "c", "label"}, {}},
            {"x", true, {{1e-300, kInfinity}}},
            {"y", false, {{-0.1, 0.3}}},
            {"colour", true},
            17,
            false,
            {85.5, 60, 600}};
}

std::shared_ptr<const Table> oddTable() {
    return std::make_shared<const Table>(
        Table{kOddText,
              {{{kOddText, "µm", "pane", true}, NumberCells{kNaN, -kInfinity, -0.0, 5e-324}},
               {{"prime"}, CountCells{0, kHighest, kHighest - 58, (std::uint64_t{1} << 53) + 1}},
               {{"word"}, TextCells{"", kOddText, "1.5", " "}}},
              {plot()}});
}

/// Written apart from the format's own list of fields, so that a member missing there shows.
class Dumper {
public:
    std::string text;

    template <class... Values>
    void line(const Values&... values) {
        (add(values), ...);
        text += '\n';
    }

private:
    template <class Value>
    void add(const Value& value) {
        if constexpr (std::is_enum_v<Value>) {
            add(static_cast<int>(value));
        } else if constexpr (requires { value.begin(); }) {
            text += "[";
            for (const auto& each : value) add(each);
            text += "] ";
        } else if constexpr (requires { *value; }) {
            value ? add(*value) : add(std::string("none"));
        } else {
            text += fmt::format("{} ", value);  // the shortest text that gives the same bits
        }
    }

    void add(const std::string& v) { text += "<" + v + "> "; }
    void add(const Json& v) { add(Json::to_cbor(v)); }
    void add(const Quantity& v) { line(v.name, v.unit, v.plot, v.logarithmic); }
    void add(const Trace& v) { line(v.source, v.table, v.x, v.y, v.value, v.label); }
    void add(const PlotAxis& v) { line(v.label, v.logarithmic, v.range); }
    void add(const Plot& v) {
        line(v.id, v.name, v.style, v.traces, v.x, v.y, v.colour, v.bins, v.legend, v.paper.width,
             v.paper.height, v.paper.dpi);
    }
    void add(const Column& v) {
        std::visit([&](const auto& cells) { line(v.quantity, v.cells.index(), cells); }, v.cells);
    }
    void add(const Table& v) { line(v.name, v.columns, v.plots); }
    void add(const ScenePart& v) {
        line(v.name, v.pinList, v.firstVertex, v.vertexCount, v.firstTriangle, v.triangleCount);
    }
    void add(const TriangleLabels& v) { line(v.name, v.labels); }
    void add(const Body& v) { line(v.positions, v.triangles); }
    void add(const Scene& v) {
        line(v.vertexCount, v.triangles, v.weldedTo, v.parts, v.labels, v.fields, v.frameRate, v.frameCount,
             v.bodies, v.texturePoints);
    }
    void add(const Shape& v) { line(v.kind, v.position, v.orientation, v.size); }
    void add(const BodyPose& v) { line(v.shift, v.turn, v.positions); }
    void add(const Frame& v) { line(v.index, v.time, v.positions, v.fields, v.pinned, v.shapes, v.bodies); }
    void add(const Animation& v) {
        line(v.scene, v.first, v.last);
        for (std::uint64_t index = v.first; index <= v.last; ++index) add(v.frame(index));
    }
    void add(const Results& v) {
        for (const Table& outline : v.outlines()) line(outline, v.table(outline.name));
        add(v.animation());
    }
    void add(const InputFile& v) { line(v.name, v.sha256, v.size); }
    void add(const ProjectExperiment& v) {
        line(v.id, v.name, v.experiment.kind, v.experiment.parameters, filesOf(v.inputs));
    }
    void add(const RunRecord& v) {
        line(v.kind, v.given, v.resolved, filesOf(v.inputs), v.device, v.deviceName, v.version, v.started,
             v.ending, v.failure, v.steered, v.frameCount, v.result);
    }
    void add(const Run& v) { line(v.id, v.name, v.experiment, v.record, v.results); }
    void add(const Dataset& v) { line(v.id, v.name, v.results); }
    void add(const ExportOrder& v) { line(v.id, v.name, v.run, v.frame, v.view); }
};

}  // namespace

const std::vector<KindDescription>& kinds() {
    const Parameter mesh{.name = "mesh", .type = ParameterType::File, .presence = Presence::Optional};
    const Parameter file{
        .name = "file", .type = ParameterType::File, .presence = Presence::Required, .numbered = true};
    const Parameter motion{
        .name = "motion", .type = ParameterType::Group, .presence = Presence::Optional, .members = {file}};
    static const std::vector<KindDescription> all{
        {.name = "files",
         .parameters = {mesh, {.name = "parts", .type = ParameterType::List, .members = {mesh, motion}}}}};
    return all;
}

Animation animation(std::uint32_t vertices, std::uint64_t first, std::uint64_t last, double seed) {
    Scene scene{.vertexCount = vertices,
                .parts = {{"skirt.obj", "cloths.0.pins", 1, vertices - 1, 1, vertices - 3}},
                .labels = {{"patches"}},
                .fields = {{"strain", "%"}, {"pressure", "Pa", "", true}},
                .frameRate = 29.97,
                .frameCount = last + 5,
                .bodies = {{{{0, 0, 0.1}, {1, 0, 0}, {0, 1, 0}}, {{0, 2, 1}}}, {{{1, 2, 3}}, {}}}};
    for (std::uint32_t i = 0; i < vertices; ++i) scene.weldedTo.push_back(i - i % 2);
    for (std::uint32_t i = 0; i + 2 < vertices; ++i) {
        scene.triangles.push_back({i, i + 1, i + 2});
        scene.labels.front().labels.push_back(i % 3);
        scene.texturePoints.push_back({{{0.1F, static_cast<float>(i)}, {0.2F, 0.3F}, {0.4F, 0.5F}}});
    }
    const auto frameAt = [vertices, seed](std::uint64_t index) {
        const double time = static_cast<double>(index) / 29.97;
        Frame frame{.index = index,
                    .time = time,
                    .fields = {{}, std::vector<float>(vertices, std::nanf(""))},
                    .pinned = {vertices - 1, 0},
                    .shapes = {{Shape::Kind::Sphere, {time, 2, kNaN}, {0.6, 0, 0.8, 0}, {0.1, 0.2, 0.3}}, {}},
                    .bodies = {{{0.1, time, 0.3}, {0, 0.6, 0, 0.8}}, {.positions = {{time, 5, 6}}}}};
        for (std::uint32_t i = 0; i < vertices; ++i) {
            frame.positions.push_back({1e6 + i / 7.0, seed + time * i, -1 / (i + 3.0)});
            frame.fields.front().push_back(static_cast<float>(time + i));
        }
        return frame;
    };
    return {std::make_shared<const Scene>(std::move(scene)), first, last, frameAt};
}

std::shared_ptr<const Table> series(std::size_t rows, std::size_t columns, double seed) {
    std::vector<Quantity> quantities;
    for (std::size_t i = 1; i < columns; ++i)
        quantities.push_back({fmt::format("wave {}", i), "J", "energy"});
    const auto table = std::make_shared<Table>();
    declareSeriesIn(*table, {"time", "s"}, quantities);
    std::vector<double> values(quantities.size());
    for (std::size_t row = 0; row < rows; ++row) {
        for (std::size_t i = 0; i < values.size(); ++i)
            values[i] = std::sin(seed + static_cast<double>(row * (i + 1)));
        addSample(*table, static_cast<double>(row) / 4, values);
    }
    return table;
}

Run run(const std::string& id, std::shared_ptr<const Results> results) {
    RunRecord record{"files",
                     {{"seed", kHighest}},
                     {{"seed", kHighest}, {"low", std::numeric_limits<std::int64_t>::min()}},
                     nullptr,
                     "cuda:1",
                     "A card",
                     "0.0.7",
                     "2026-01-31T12:00:00Z",
                     RunEnding::Failed,
                     "vertex 3 is not finite",
                     true,
                     9,
                     {{"energy", {kNaN, kInfinity, -kInfinity, 0.1}}, {"warnings", {kOddText}}}};
    return {id, "Run " + id, "e1", std::make_shared<const RunRecord>(std::move(record)), std::move(results)};
}

Project project() {
    const Json invalid{
        {"mesh", 7}, {"parts", {{{"mesh", ""}}, "word", nullptr}}, {"unknown", {{"b", 1}, {"a", kNaN}}}};
    const auto empty = std::make_shared<const Table>(Table{"empty"});
    return {.experiments = {{"e1", kOddText, {"files", invalid}}, {"e2", "", {"a later kind", {1, 2}}}},
            .runs = {run("r1", makeResults({series(50, 3), oddTable()}, animation(5, 3, 8))),
                     run("r2", makeResults({series(0, 2), empty}, lastFrameOf(animation(4, 0, 2)))),
                     run("r3", makeResults({}))},
            .datasets = {{"d1", "Measured", makeResults({series(7, 2)})}},
            .plots = {plot(), {"p2"}},
            .exports = {{"x1", "Größe.png", "r1", kHighest, {{"width", 800}}}, {"x2", "all.glb", "r2"}},
            .notes = kOddText + std::string("\0\r\n", 3),
            .currentExperiment = "e2",
            .shownRuns = {"r2", "r1"},
            .view = {{"eye", {0.1, 0.2, 0.3}}},
            .layout = "AAAA/w=="};
}

std::string dump(const Project& project) {
    Dumper dumper;
    dumper.line(project.experiments, project.runs, project.datasets, project.plots, project.exports,
                project.notes, project.currentExperiment, project.shownRuns, project.view, project.layout);
    return dumper.text;
}

}  // namespace weft::sample
