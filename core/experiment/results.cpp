#include "core/experiment/results.hpp"

namespace weft {
namespace {

class HeldResults final : public Results {
public:
    HeldResults(std::vector<std::shared_ptr<const Table>> tables, std::optional<Animation> animation)
        : tables_(std::move(tables)), animation_(std::move(animation)) {}

    [[nodiscard]] std::vector<Table> outlines() const override {
        std::vector<Table> all;
        all.reserve(tables_.size());
        for (const auto& each : tables_) all.push_back(outlineOf(*each));
        return all;
    }

    [[nodiscard]] std::shared_ptr<const Table> table(std::string_view name) const override {
        for (const auto& each : tables_) {
            if (each->name == name) return each;
        }
        return nullptr;
    }

    [[nodiscard]] std::optional<Animation> animation() const override { return animation_; }

private:
    std::vector<std::shared_ptr<const Table>> tables_;
    std::optional<Animation> animation_;
};

}  // namespace

std::shared_ptr<const Results> makeResults(std::vector<std::shared_ptr<const Table>> tables,
                                           std::optional<Animation> animation) {
    return std::make_shared<HeldResults>(std::move(tables), std::move(animation));
}

std::shared_ptr<const Results> withAnimation(const Results& results, std::optional<Animation> animation) {
    std::vector<std::shared_ptr<const Table>> tables;
    for (const Table& outline : results.outlines()) tables.push_back(results.table(outline.name));
    return makeResults(std::move(tables), std::move(animation));
}

Animation lastFrameOf(const Animation& animation) {
    const auto last = std::make_shared<const Frame>(animation.frame(animation.last));
    return {animation.scene, animation.last, animation.last, [last](std::uint64_t) { return *last; }};
}

Table outlineOf(const Table& table) {
    Table outline{.name = table.name, .plots = table.plots};
    for (const Column& column : table.columns) {
        const auto emptied = [&]<class Cells>(const Cells&) { return Column{column.quantity, Cells()}; };
        outline.columns.push_back(std::visit(emptied, column.cells));
    }
    return outline;
}

}  // namespace weft
