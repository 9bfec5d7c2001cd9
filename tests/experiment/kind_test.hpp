#pragma once

#include <gtest/gtest.h>

#include "core/experiment/kind.hpp"
#include "core/experiment/resolve.hpp"
#include "core/io/errors.hpp"
#include "tests/io/scratch_folder.hpp"

namespace weft {

/// Runs a kind that has no frames on the CPU, and keeps what it reports.
template <Kind (*MakeKind)()>
class KindTest : public testing::Test, public RunContext {
public:
    void log(const Diagnostic& diagnostic) override { messages.push_back(diagnostic.message); }
    void progress(double fraction) override { fractions.push_back(fraction); }
    void declareSeries(const Quantity& /*abscissa*/, const std::vector<Quantity>& /*series*/) override {}
    void sample(double /*abscissa*/, const std::vector<double>& /*values*/) override {}
    [[nodiscard]] bool wantsTables() const override { return looks; }
    void table(const Table& table) override { tables[table.name] = table; }
    std::optional<std::filesystem::path> outputFile(const std::string& name) override {
        return looks ? std::optional(folder / name) : std::nullopt;
    }
    [[nodiscard]] bool wantsFrames() const override { return false; }
    void declareScene(const Scene& /*scene*/) override {}
    void frame(const Frame& /*frame*/) override {}
    Steering awaitTurn() override { return {}; }
    [[nodiscard]] bool stopRequested() const override { return fractions.size() >= stopAfter; }

    Json run(const Json& given) {
        const Kind kind = MakeKind();
        return kind.run(resolve(kind.description.parameters, given, "."), Device(), *this);
    }

    std::string refusal(const Json& given) {
        return messageOf<BadInput>([&] { run(given); });
    }

    template <class Cells = CountCells>
    [[nodiscard]] const Cells& column(const std::string& table, const std::string& name) const {
        for (const Column& each : tables.at(table).columns) {
            if (each.quantity.name == name) return std::get<Cells>(each.cells);
        }
        throw std::out_of_range(table + " has no column " + name);
    }

    bool looks = true;
    std::size_t stopAfter = SIZE_MAX;  ///< reports of progress
    std::vector<std::string> messages;
    std::vector<double> fractions;
    std::map<std::string, Table> tables;
    ScratchFolder folder;
};

}  // namespace weft
