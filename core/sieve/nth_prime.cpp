#include "core/sieve/nth_prime.hpp"

#include <fmt/core.h>

#include <cmath>

#include "core/io/errors.hpp"

namespace weft::sieve {
namespace {

std::uint64_t nthInStretch(const Backend& backend, Interval stretch, std::uint64_t n) {
    std::uint64_t found = 0;
    backend.list({stretch}, [&](std::span<const std::uint64_t> primes, Interval /*covered*/) {
        if (n <= primes.size()) found = primes[n - 1];
        n -= primes.size();
        return found == 0;
    });
    return found;
}

}  // namespace

Interval likelyRange(std::uint64_t from, std::uint64_t n) {
    const double primes = static_cast<double>(n) + 5 * std::sqrt(n) + 50;
    const double length = primes * std::log(static_cast<double>(from) + primes * std::log(primes));
    return Interval{from, UINT64_MAX}.head(length < 0x1p64 ? static_cast<std::uint64_t>(length) : UINT64_MAX);
}

std::optional<std::uint64_t> nthPrime(const Backend& backend, std::uint64_t from, std::uint64_t n,
                                      const std::function<bool(const Stretch& counted)>& goOn) {
    Stretch counted{from - 1};  // wraps for 0, as does the start of what follows
    std::optional<Interval> holder;
    bool isWanted = true;
    const auto take = [&](const Batch& batch) {
        for (const Stretch& stretch : batch.stretches) {
            if (counted.count + stretch.count >= n) {
                holder = {counted.end + 1, stretch.end};
                return false;
            }
            counted = {stretch.end, counted.count + stretch.count};
        }
        return isWanted = goOn(counted);
    };
    do {
        backend.tally({likelyRange(counted.end + 1, n - counted.count)}, take);
        if (holder) return nthInStretch(backend, *holder, n - counted.count);
        if (!isWanted) return std::nullopt;
    } while (counted.end != UINT64_MAX);
    throw BadInput(
        fmt::format("nth is {}, but there are only {} primes from {} to 2^64-1", n, counted.count, from));
}

}  // namespace weft::sieve
