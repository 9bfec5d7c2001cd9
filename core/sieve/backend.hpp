#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "core/sieve/interval.hpp"
#include "core/sieve/wide_sum.hpp"

namespace weft::sieve {

inline constexpr std::uint64_t kLastPrime = 18'446'744'073'709'551'557U;  ///< below 2^64
inline constexpr std::uint32_t kLargestModulus = 4096;

/// How much is found out about the primes. Each includes those before it.
enum class Depth {
    Count,
    Summary,  ///< sum, twins and the largest gap
    Detail,   ///< all gaps, and residue classes
};

struct Request {
    Interval range;
    Depth depth = Depth::Count;
    std::uint32_t modulus = 1;                  ///< of the residue classes
    std::uint64_t longestStretch = UINT64_MAX;  ///< numbers; a back end chooses shorter ones if they suit it
};

struct Gap {
    std::uint64_t after = 0;  ///< the prime that starts it
    std::uint64_t size = 0;

    bool operator==(const Gap&) const = default;
};

/// The primes among some consecutive numbers. Depth::Count need fill only `end` and `count`.
struct Stretch {
    std::uint64_t end = 0;  ///< the last number
    std::uint64_t count = 0;
    std::uint64_t twins = 0;
    std::uint64_t firstPrime = 0;
    std::uint64_t lastPrime = 0;
    WideSum sum;
};

/// Consecutive stretches. It knows nothing of twins and gaps that lead from one stretch into another.
struct Batch {
    std::vector<Stretch> stretches;
    /// Gaps in the order of their places. Among them is the first largest, and at Depth::Detail each that is
    /// larger than all before it in the request's range.
    std::vector<Gap> records;
    std::vector<std::uint64_t> gapCounts;  ///< [size / 2], at Depth::Detail
    std::vector<std::uint32_t> residues;   ///< [stretch][residue], at Depth::Detail
};

/// Both return whether to go on.
using BatchSink = std::function<bool(const Batch&)>;
using PrimeSink = std::function<bool(std::span<const std::uint64_t> primes, Interval covered)>;

/// Hands over a range in rising order, in bounded memory, on the calling thread, and in at least one part.
class Backend {
public:
    virtual ~Backend() = default;

    virtual void tally(const Request& request, const BatchSink& take) const = 0;
    virtual void list(const Request& request, const PrimeSink& take) const = 0;
    /// What `tally` would take, to within a small factor.
    [[nodiscard]] virtual double expectedSeconds(const Request& request) const = 0;
};

}  // namespace weft::sieve
