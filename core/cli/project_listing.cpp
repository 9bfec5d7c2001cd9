#include <fmt/core.h>

#include "core/cli/project_commands.hpp"
#include "core/cli/readable_text.hpp"
#include "core/cli/terminal.hpp"
#include "core/experiment/json_text.hpp"
#include "core/experiment/parameter_text.hpp"
#include "core/project/inspect_project.hpp"

namespace weft::cli {
namespace {

constexpr std::size_t kShownDigits = 12;

std::string textOf(const Json& value) {
    return value.is_string() ? value.get<std::string>() : valueText(value);
}

/// A list becomes a line for each of its items, under their names.
template <class Describe>
Json byName(const Json& items, const Describe& describe) {
    Json lines = Json::object();
    for (const Json& item : items) lines[textOf(item.at("name"))] = describe(item);
    return lines;
}

Json inputLines(const Json& inputs) {
    return byName(inputs, [](const Json& file) {
        return fmt::format("{} bytes, SHA-256 {}", textOf(file.at("size")),
                           textOf(file.at("sha256")).substr(0, kShownDigits));
    });
}

Json tableLines(const Json& tables) {
    return byName(tables, [](const Json& table) {
        if (table.at("rows").is_null()) return std::string("damaged");
        return fmt::format("{} rows of {}", textOf(table.at("rows")),
                           joined(table.at("columns").get<std::vector<std::string>>()));
    });
}

std::string block(const char* noun, const Json& item, const Json& lines) {
    Json shown = Json::object();
    for (const auto& line : lines.items()) {
        const Json& value = line.value();
        if (!value.empty() && !(value.is_string() && textOf(value).empty())) shown[line.key()] = value;
    }
    return fmt::format("{} {}\n{}", noun, jsonText(item.at("name")), readableText(shown, 2));
}

std::string experimentText(const Json& experiment) {
    return block("experiment", experiment,
                 {{"kind", experiment.at("kind")},
                  {"parameters", briefText(experiment.at("parameters"))},
                  {"inputs", inputLines(experiment.at("inputs"))}});
}

std::string runText(const Json& run) {
    Json lines = run.at("record");
    lines.erase("resolved");
    lines["given"] = briefText(lines["given"]);
    lines["inputs"] = inputLines(lines["inputs"]);
    lines["tables"] = tableLines(run.at("tables"));
    if (const Json& frames = run.at("frames"); !frames.is_null()) {
        lines["kept frames"] = fmt::format("{} to {}", textOf(frames.at("first")), textOf(frames.at("last")));
    }
    return block("run", run, lines);
}

std::string listingText(const Json& contents) {
    std::string text = fmt::format("saved by Weft {}\n", textOf(contents.at("version")));
    for (const Json& experiment : contents.at("experiments")) text += experimentText(experiment);
    for (const Json& run : contents.at("runs")) text += runText(run);
    for (const Json& dataset : contents.at("datasets"))
        text += block("dataset", dataset, tableLines(dataset.at("tables")));
    for (const Json& plot : contents.at("plots")) text += block("plot", plot, {});
    for (const Json& order : contents.at("exports")) text += block("export", order, {});
    if (const std::string notes = textOf(contents.at("notes")); !notes.empty())
        text += "notes\n" + notes + "\n";
    if (contents.at("problems").empty())
        text += fmt::format("all {} entries are sound\n", textOf(contents.at("entries")));
    return printable(text);
}

}  // namespace

ExitStatus listProject(const std::filesystem::path& file, bool json) {
    const Json contents = inspectProject(file);
    printResult(json ? jsonText(contents, 2) + "\n" : listingText(contents));
    for (const Json& problem : contents.at("problems")) printNote("weft: error: " + textOf(problem));
    return contents.at("problems").empty() ? ExitStatus::Done : ExitStatus::BadInput;
}

}  // namespace weft::cli
