#include "core/sort/parameters.hpp"

#include <algorithm>

#include "core/io/paths.hpp"

namespace weft::sort {
namespace {

using enum ParameterType;

constexpr double kMostKeys = 0x1p48;
constexpr std::array kMarkNames{"detect", "point", "comma"};
constexpr std::array kSaveNames{"bin", "npy", "txt", "none"};

Parameter optional(Parameter parameter, Json offered) {
    parameter.presence = Presence::Optional;
    parameter.initial = std::move(offered);
    return parameter;
}

Parameter flag(const char* name, bool initial, const char* help) {
    return {name, Boolean, "", help, initial};
}

Parameter integer(const char* name, std::uint64_t initial, Range range, const char* help) {
    return {name, Integer, "", help, initial, range};
}

Parameter choice(const char* name, std::span<const char* const> choices, const char* help) {
    return {.name = name,
            .type = Choice,
            .help = help,
            .initial = choices[0],
            .choices = {choices.begin(), choices.end()}};
}

Parameter group(const char* name, const char* help, std::vector<Parameter> members) {
    return {.name = name, .type = Group, .help = help, .members = std::move(members)};
}

template <class Enum>
Enum chosen(const Json& value, std::span<const char* const> names) {
    return static_cast<Enum>(std::find(names.begin(), names.end(), value.get<std::string>()) - names.begin());
}

Comparison readComparison(const Json& given, const Recipe& recipe) {
    if (recipe.count == 0) throw BadInput("count is 0, but a comparison needs keys");
    return {recipe,
            given.at("smallest"),
            given.at("step"),
            chosen<Others>(given.at("distributions"), kOthersNames),
            given.at("repeats"),
            given.at("transfers"),
            given.at("one_core_limit")};
}

}  // namespace

std::vector<Parameter> sortParameters() {
    std::vector<const char*> types{"auto"};
    types.insert(types.end(), kKeyTypeNames.begin(), kKeyTypeNames.end());
    return {
        optional(
            {.name = "input",
             .type = File,
             .help = "Raw little-endian keys, a NumPy array, text or a table; without it, keys are generated",
             .choices = {"bin", "raw", "npy", "txt", "csv", "tsv"}},
            ""),
        choice("type", types,
               "Raw keys need one; with auto, other files tell their own, and generated keys are u64"),
        choice("algorithm", kAlgorithmNames,
               "All give the same result; auto looks at the keys, and is the fastest"),
        flag("descending", false, "The largest key first"),
        flag("permutation", false,
             "Also find where each sorted key was in the input; equal keys keep their order"),
        choice("distribution", kDistributionNames, "Of generated keys"),
        integer("count", 1'000'000, {0, kMostKeys}, "Keys to generate; the largest size of a comparison"),
        integer("values", 16, {1, kMostKeys}, "How many the distribution few_values has"),
        integer("seed", 1, {0}, "The same seed gives the same keys"),
        optional(integer("column", 1, {1, 1e6},
                         "Of a table, counted from 1; without it, the first that holds numbers"),
                 1),
        choice("decimal_mark", kMarkNames, "Of a text or a table, if its numbers do not tell"),
        choice("save", kSaveNames, "The format of the sorted keys and the permutation in the output folder"),
        group("view", "A small array, taken evenly from the keys, as quicksort partitions it",
              {integer("keys", 128, {2, 4096}, "Its length"),
               integer("ways", 2, {2, 256}, "Into how many parts each step divides")}),
        flag("compare", false, "Time all algorithms on generated keys, instead of sorting once"),
        group("comparison", "What compare times",
              {integer("smallest", 1024, {1, kMostKeys}, "Sizes go down from count to no less than this"),
               integer("step", 4, {2, 1024}, "The factor between sizes"),
               choice("distributions", kOthersNames, "At which sizes the other distributions are timed too"),
               integer("repeats", 5, {1, 1000}, "Timed runs, after one to warm up"),
               flag("transfers", true, "On a GPU, also time the way there and back"),
               integer("one_core_limit", 1 << 22, {0, kMostKeys},
                       "The most keys for std::sort and vqsort on one core")}),
    };
}

std::vector<Example> sortExamples() {
    return {
        {"random", "A million random integers", Json::object()},
        {"quicksort",
         "Watch quicksort partition 256 keys, level by level",
         {{"algorithm", "quick"}, {"type", "u32"}, {"count", 256}, {"view", {{"keys", 256}}}}},
        {"ranking",
         "Normal floats from the largest down, with their permutation",
         {{"type", "f32"}, {"distribution", "normal"}, {"descending", true}, {"permutation", true}}},
        {"compare",
         "Every algorithm across sizes and distributions, against the speed of a copy",
         {{"compare", true}, {"count", 1 << 20}, {"comparison", {{"repeats", 3}}}}},
    };
}

Setup readSetup(const Json& parameters) {
    std::optional<KeyType> type;
    if (parameters.at("type") != "auto") type = chosen<KeyType>(parameters.at("type"), kKeyTypeNames);
    Setup setup{
        .recipe = {{type.value_or(KeyType::U64), parameters.at("descending"), parameters.at("permutation")},
                   chosen<Distribution>(parameters.at("distribution"), kDistributionNames),
                   parameters.at("count"),
                   parameters.at("seed"),
                   parameters.at("values")},
        .algorithm = chosen<Algorithm>(parameters.at("algorithm"), kAlgorithmNames),
        .viewKeys = parameters.at("view").at("keys"),
        .viewWays = parameters.at("view").at("ways")};
    if (const std::string save = parameters.at("save"); save != "none") setup.extension = "." + save;
    if (parameters.contains("input")) {
        setup.input = {pathFromUtf8(parameters.at("input").get<std::string>()), type, std::nullopt,
                       chosen<DecimalMark>(parameters.at("decimal_mark"), kMarkNames)};
        if (parameters.contains("column")) setup.input->column = parameters.at("column").get<std::size_t>();
    }
    if (parameters.at("compare")) {
        if (setup.input) throw BadInput("compare times generated keys, so it takes no input");
        setup.comparison = readComparison(parameters.at("comparison"), setup.recipe);
    }
    return setup;
}

}  // namespace weft::sort
