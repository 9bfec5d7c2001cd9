#include "core/project/inspect_project.hpp"

#include <fmt/core.h>

#include <utility>

#include "core/io/errors.hpp"
#include "core/project/held_inputs.hpp"
#include "core/project/project_json.hpp"

namespace weft {
namespace {

class Inspector {
public:
    Json describe(const ProjectExperiment& experiment) {
        owner_ = fmt::format("experiment \"{}\"", experiment.name);
        check(experiment.inputs);
        return store::jsonOf(experiment);
    }

    Json describe(const Run& run) {
        owner_ = fmt::format("run \"{}\"", run.name);
        check(run.record->inputs);
        return {{"id", run.id},
                {"name", run.name},
                {"experiment", run.experiment},
                {"record", store::jsonOf(*run.record)},
                {"tables", tablesOf(*run.results)},
                {"frames", framesOf(*run.results)}};
    }

    Json describe(const Dataset& dataset) {
        owner_ = fmt::format("dataset \"{}\"", dataset.name);
        return {{"id", dataset.id}, {"name", dataset.name}, {"tables", tablesOf(*dataset.results)}};
    }

    /// A plot or an export order.
    template <class Item>
    Json describe(const Item& item) {
        return {{"id", item.id}, {"name", item.name}};
    }

    /// Lets go of each item in turn, for results keep the tables that they have read.
    template <class Item>
    Json consume(std::vector<Item>& items) {
        Json list = Json::array();
        for (Item& item : items) list.push_back(describe(std::exchange(item, {})));
        return list;
    }

    [[nodiscard]] const std::vector<std::string>& problems() const { return problems_; }

private:
    template <class Action>
    void attempt(const std::string& what, const Action& action) {
        try {
            action();
        } catch (const BadInput& error) {
            problems_.push_back(fmt::format("{}, {}: {}", owner_, what, error.what()));
        }
    }

    void check(const std::shared_ptr<const Inputs>& inputs) {
        if (!inputs) return;
        for (const store::HeldFile& file : inputs->files()) {
            if (soundInputs_.contains({file.sha256, file.size})) continue;
            attempt("file " + file.name, [&] { soundInputs_.emplace(file.sha256, file.read().size()); });
        }
    }

    Json tablesOf(const Results& results) {
        Json tables = Json::array();
        for (const Table& outline : results.outlines()) {
            Json table{{"name", outline.name}, {"rows", nullptr}, {"columns", Json::array()}};
            for (const Column& column : outline.columns) table["columns"].push_back(column.quantity.name);
            attempt("table " + outline.name,
                    [&] { table["rows"] = results.table(outline.name)->rowCount(); });
            tables.push_back(std::move(table));
        }
        return tables;
    }

    Json framesOf(const Results& results) {
        std::optional<Animation> animation;
        attempt("scene", [&] { animation = results.animation(); });
        if (!animation) return nullptr;
        for (std::uint64_t index = animation->first; index <= animation->last; ++index) {
            attempt(fmt::format("frame {}", index), [&] { animation->frame(index); });
        }
        return {{"first", animation->first}, {"last", animation->last}};
    }

    std::string owner_;  ///< of what is being read
    std::set<std::pair<std::string, std::uint64_t>> soundInputs_;
    std::vector<std::string> problems_;
};

}  // namespace

Json inspectProject(const std::filesystem::path& file) {
    store::OpenedProject opened = store::readProject(file);
    Project& project = opened.project;
    Inspector inspector;
    return {{"version", opened.savedBy},
            {"notes", project.notes},
            {"experiments", inspector.consume(project.experiments)},
            {"runs", inspector.consume(project.runs)},
            {"datasets", inspector.consume(project.datasets)},
            {"plots", inspector.consume(project.plots)},
            {"exports", inspector.consume(project.exports)},
            {"entries", opened.entries.size() + 1},
            {"problems", inspector.problems()}};
}

}  // namespace weft
