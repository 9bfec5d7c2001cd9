#pragma once

#include <string>
#include <vector>

#include "core/data/table.hpp"
#include "core/experiment/json_fwd.hpp"
#include "core/sort/backend.hpp"

namespace weft::sort {

/// At which sizes the distributions other than the recipe's are timed.
enum class Others { Largest, EverySize, None };
inline constexpr std::array kOthersNames{"largest", "every_size", "none"};

struct Comparison {
    Recipe recipe;  ///< of the largest size
    std::uint64_t smallest = 1024;
    std::uint64_t step = 4;  ///< the factor between sizes
    Others others = Others::Largest;
    std::uint32_t repeats = 5;  ///< after one to warm up
    bool transfers = false;
    std::uint64_t mostOnOneCore = 0;  ///< keys for std::sort and vqsort
};

enum class Scope { OnDevice, WithTransfers, OnOneCore };

/// Over the repeats, in seconds.
struct Spread {
    std::string name;
    Scope scope{};
    double median = 0;
    double least = 0;
    double most = 0;
};

struct Measurement {
    Distribution distribution{};
    std::uint64_t count = 0;
    std::vector<Spread> spreads;
};

/// Hands each measurement to `take` as it is done, the smaller sizes first.
void compare(const Comparison& comparison, const Backend& backend, const Progress& progress,
             const std::function<void(Measurement)>& take);

/// "timings" has every figure, and "sizes" and "distributions" the speeds to plot.
std::vector<Table> comparisonTables(const std::vector<Measurement>& measurements, const Recipe& recipe);
/// The median milliseconds, by name.
Json mediansOf(const Measurement& measurement);
/// "1024 uniform keys, ms: auto 0.02 (0.019 to 0.022), ..."
std::string describe(const Measurement& measurement);

}  // namespace weft::sort
