#pragma once

#include <functional>
#include <memory>
#include <span>
#include <variant>

#include "core/sort/recipe.hpp"

namespace weft::sort {

enum class Algorithm { Auto, Quick, Radix, Merge };
inline constexpr std::array kAlgorithmNames{"auto", "quick", "radix", "merge"};

using Records = std::variant<std::span<std::uint32_t>, std::span<std::uint64_t>, std::span<Wide>>;

/// Hears which fraction of some work is done, on the thread that asked for the work. May throw Stopped.
using Progress = std::function<void(double fraction)>;
struct Stopped {};

/// In seconds.
struct Timing {
    double sorting = 0;
    double transfers = 0;  ///< to the device and back
};

/// Generated keys, kept where they are sorted, to be timed again and again.
class Trial {
public:
    virtual ~Trial() = default;
    /// The seconds for one copy of the keys, which no sort that moves them can beat.
    virtual double copy() = 0;
    /// Sorts a fresh copy, and throws RunFailure if the result is wrong.
    virtual Timing sort(Algorithm algorithm, const Progress& progress) = 0;
};

class Backend {
public:
    virtual ~Backend() = default;

    /// The most records of this size that one call of `sort` takes.
    [[nodiscard]] virtual std::uint64_t capacity(std::size_t recordBytes) const = 0;
    /// `indexed` says that the records are in the order of their indices, which a radix sort can then skip.
    [[nodiscard]] virtual Timing sort(Records records, bool indexed, Algorithm algorithm,
                                      const Progress& progress) const = 0;
    /// It keeps one more copy of the keys than `sort` does.
    [[nodiscard]] virtual std::unique_ptr<Trial> trial(const Recipe& recipe, bool withTransfers) const = 0;
};

}  // namespace weft::sort
