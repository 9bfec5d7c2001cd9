#include "core/sort/comparison.hpp"

#include <algorithm>

#include "core/sort/cpu_backend.hpp"
#include "core/sort/cpu_sorts.hpp"
#include "core/sort/parallel.hpp"

namespace weft::sort {
namespace {

std::vector<Recipe> recipesOf(const Comparison& comparison) {
    std::vector<std::uint64_t> counts{comparison.recipe.count};
    while (counts.front() / comparison.step >= comparison.smallest)
        counts.insert(counts.begin(), counts.front() / comparison.step);
    std::vector<Recipe> recipes;
    for (const std::uint64_t count : counts) {
        const bool withOthers = comparison.others == Others::EverySize ||
                                (comparison.others == Others::Largest && count == counts.back());
        for (std::size_t index = 0; index < kDistributionNames.size(); ++index) {
            Recipe recipe = comparison.recipe;
            recipe.distribution = static_cast<Distribution>(index);
            recipe.count = count;
            if (withOthers || recipe.distribution == comparison.recipe.distribution)
                recipes.push_back(recipe);
        }
    }
    return recipes;
}

Spread spreadOf(std::string name, Scope scope, std::vector<double> seconds) {
    std::sort(seconds.begin(), seconds.end());
    const double median = (seconds[(seconds.size() - 1) / 2] + seconds[seconds.size() / 2]) / 2;
    return {std::move(name), scope, median, seconds.front(), seconds.back()};
}

Measurement measure(const Recipe& recipe, const Comparison& comparison, const Backend& backend,
                    const Progress& progress) {
    constexpr double kMostContenders = kAlgorithmNames.size() + 3;
    Measurement measurement{recipe.distribution, recipe.count};
    double done = 0;
    const Progress stay = [&](double) { progress(done); };
    const auto time = [&](const std::string& name, Scope scope, const std::function<Timing()>& once) {
        std::vector<double> alone;
        std::vector<double> withTransfers;
        for (std::uint32_t repeat = 0; repeat <= comparison.repeats; ++repeat) {
            progress(done);
            const Timing timing = once();
            done += 1 / (kMostContenders * (comparison.repeats + 1));
            if (repeat == 0) continue;
            alone.push_back(timing.sorting);
            if (timing.transfers > 0) withTransfers.push_back(timing.sorting + timing.transfers);
        }
        measurement.spreads.push_back(spreadOf(name, scope, alone));
        if (!withTransfers.empty())
            measurement.spreads.push_back(
                spreadOf(name + " with transfers", Scope::WithTransfers, withTransfers));
    };

    std::unique_ptr<Trial> trial = backend.trial(recipe, comparison.transfers);
    for (std::size_t index = 0; index < kAlgorithmNames.size(); ++index)
        time(kAlgorithmNames[index], Scope::OnDevice,
             [&] { return trial->sort(static_cast<Algorithm>(index), stay); });
    time("copy limit", Scope::OnDevice, [&] { return Timing{trial->copy()}; });
    if (recipe.count > comparison.mostOnOneCore) return measurement;

    const auto timeOnOneCore = [&](const char* name, void (*sort)(Records)) {
        trial.reset();  // before the next takes its memory
        trial = trialOnHost(recipe, sort);
        time(name, Scope::OnOneCore, [&] { return trial->sort(Algorithm::Auto, stay); });
    };
    timeOnOneCore("vqsort", sortByVqsort);
    timeOnOneCore("std::sort", sortByStandardLibrary);
    return measurement;
}

}  // namespace

void compare(const Comparison& comparison, const Backend& backend, const Progress& progress,
             const std::function<void(Measurement)>& take) {
    const std::vector<Recipe> recipes = recipesOf(comparison);
    double all = 0;
    for (const Recipe& recipe : recipes) all += static_cast<double>(recipe.count);
    double done = 0;
    for (const Recipe& recipe : recipes) {
        const double next = done + static_cast<double>(recipe.count) / all;
        take(measure(recipe, comparison, backend, partOf(progress, done, next)));
        done = next;
    }
}

}  // namespace weft::sort
