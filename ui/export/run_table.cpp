#include "ui/export/run_table.hpp"

#include <charconv>
#include <cmath>
#include <limits>
#include <map>

#include "core/experiment/json_text.hpp"
#include "core/project/comparison.hpp"
#include "core/project/inputs.hpp"

namespace weft::ui {
namespace {

/// As numbers if all cells that are filled are numbers, and a double holds them exactly enough.
Column columnOf(std::string name, TextCells texts) {
    constexpr double kExactBelow = 0x1p53;
    NumberCells numbers;
    for (const std::string& text : texts) {
        double& number = numbers.emplace_back(std::numeric_limits<double>::quiet_NaN());
        if (text.empty()) continue;
        const char* end = text.data() + text.size();
        if (std::from_chars(text.data(), end, number).ptr != end || !(std::abs(number) < kExactBelow))
            return {{std::move(name)}, std::move(texts)};
    }
    return {{std::move(name)}, std::move(numbers)};
}

std::string textOf(const Json& value) {
    return value.is_string() ? value.get<std::string>() : jsonText(value);
}

std::string describeInputs(const RunRecord& record) {
    std::string text;
    for (const InputFile& file : filesOf(record.inputs))
        text += (text.empty() ? "" : "; ") + file.name + " sha256:" + file.sha256;
    return text;
}

void addSummaries(Table& table, const std::vector<Run>& runs) {
    std::map<std::string, TextCells> fields;
    for (std::size_t row = 0; row < runs.size(); ++row) {
        const Json& result = runs[row].record->result;
        if (!result.is_object()) continue;
        for (const auto& field : result.items()) {
            if (field.key() == "kind" || field.key() == "device") continue;  // the record has them
            fields.try_emplace(field.key(), runs.size()).first->second[row] = textOf(field.value());
        }
    }
    for (auto& [name, cells] : fields) table.columns.push_back(columnOf("result." + name, std::move(cells)));
}

}  // namespace

Table runTable(const Project& project, const std::vector<std::string>& folders) {
    static constexpr std::array kEndings{"done", "stopped", "failed"};
    Table table{.name = "runs"};
    const auto add = [&](const char* name, const auto& cellOf) {
        TextCells cells;
        for (const Run& run : project.runs) cells.emplace_back(cellOf(run));
        table.columns.push_back({{name}, std::move(cells)});
    };
    const auto addRecorded = [&](const char* name, std::string RunRecord::*member) {
        add(name, [&](const Run& run) { return (*run.record).*member; });
    };
    add("name", [](const Run& run) { return run.name; });
    table.columns.push_back({{"folder"}, folders});
    add("experiment", [&](const Run& run) {
        const ProjectExperiment* experiment = findById(project.experiments, run.experiment);
        return experiment != nullptr ? experiment->name : "";
    });
    addRecorded("kind", &RunRecord::kind);
    addRecorded("started", &RunRecord::started);
    addRecorded("device", &RunRecord::device);
    addRecorded("device_name", &RunRecord::deviceName);
    addRecorded("version", &RunRecord::version);
    add("ending", [](const Run& run) { return kEndings.at(static_cast<std::size_t>(run.record->ending)); });
    addRecorded("failure", &RunRecord::failure);
    add("steered", [](const Run& run) { return run.record->steered ? "yes" : "no"; });

    std::vector<const RunRecord*> records;
    records.reserve(project.runs.size());
    for (const Run& run : project.runs) records.push_back(run.record.get());
    for (Difference& each : differences(records))
        table.columns.push_back(columnOf("parameters." + each.path, std::move(each.values)));
    addSummaries(table, project.runs);
    add("inputs", [](const Run& run) { return describeInputs(*run.record); });
    add("parameters", [](const Run& run) { return jsonText(run.record->resolved); });
    return table;
}

}  // namespace weft::ui
