#include "core/sieve/cpu_backend.hpp"

#include <oneapi/tbb/info.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <future>
#include <primesieve.hpp>

#include "core/sieve/estimates.hpp"
#include "core/sieve/tally_primes.hpp"

namespace weft::sieve {
namespace {

/// Its primes stay in the cache.
constexpr std::uint64_t kListedPiece = 1U << 21U;
/// Its primes are counted in a tenth of a second.
constexpr std::uint64_t kCountedPiece = 1U << 28U;
/// Bounds the memory for results that wait their turn.
constexpr std::uint64_t kMostStretchesInShare = 1U << 12U;
constexpr std::uint64_t kSievingPrimeBytes = std::uint64_t{4} << 30U;

/// `length`, or less if that would be too many stretches.
std::uint64_t bounded(std::uint64_t length, const Request& request) {
    return std::min(length, std::min(length, request.longestStretch) * kMostStretchesInShare);
}

/// Each start of primesieve costs as much as sieving this many numbers.
std::uint64_t startingCost(const Request& request) {
    return std::uint64_t{wholeRoot(request.range.last)} + 100'000;
}

/// Each thread keeps 8 bytes for every sieving prime.
std::uint64_t threadsFor(const Request& request) {
    const std::uint64_t fitting =
        kSievingPrimeBytes / (8 * primeCountBound(wholeRoot(request.range.last)) + 1);
    const std::uint64_t worthwhile = request.range.span() / startingCost(request) + 1;
    return std::min({static_cast<std::uint64_t>(tbb::info::default_concurrency()), fitting, worthwhile});
}

bool listPrimes(const Request& request, const PrimeSink& take) {
    // The library fails when asked for a prime past the last.
    primesieve::iterator iterator(request.range.first, request.range.last);
    std::uint64_t next = request.range.first <= kLastPrime ? iterator.next_prime() : 0;
    std::vector<std::uint64_t> primes;
    return forEachPiece(request.range, bounded(kListedPiece, request), [&](Interval piece) {
        primes.clear();
        for (; next != 0 && next <= piece.last; next = next < kLastPrime ? iterator.next_prime() : 0) {
            primes.push_back(next);
        }
        return take(primes, piece);
    });
}

bool tallyShare(Request request, Interval share, const BatchSink& take) {
    request.range = share;
    // Counting bits is faster than listing primes, but starts afresh for each stretch.
    const std::uint64_t counted = std::min(kCountedPiece, request.longestStretch);
    if (request.depth == Depth::Count && std::min(counted, share.span()) > 8 * startingCost(request)) {
        return forEachPiece(share, counted, [&](Interval piece) {
            return take({{{piece.last, primesieve::count_primes(piece.first, piece.last)}}});
        });
    }
    return listPrimes(
        request, [&](auto primes, Interval covered) { return take(tallyPrimes(primes, covered, request)); });
}

/// Shares that other threads work on. They are called off when this ends.
class LaterShares {
public:
    ~LaterShares() { isWanted_ = false; }

    void start(const Request& request, Interval share) {
        shares_.push_back(std::async(std::launch::async, [this, request, share] {
            std::vector<Batch> batches;
            tallyShare(request, share, [&](const Batch& batch) {
                batches.push_back(batch);
                return isWanted_.load();
            });
            return batches;
        }));
    }

    bool handOver(const BatchSink& take) {
        return std::ranges::all_of(shares_,
                                   [&](auto& share) { return std::ranges::all_of(share.get(), take); });
    }

private:
    std::atomic<bool> isWanted_ = true;
    std::vector<std::future<std::vector<Batch>>> shares_;
};

}  // namespace

void CpuBackend::tally(const Request& request, const BatchSink& take) const {
    primesieve::set_num_threads(1);
    const std::uint64_t threads = threadsFor(request);
    const std::uint64_t longest = bounded(std::max(kCountedPiece, 16 * startingCost(request)), request);
    forEachPiece(request.range, longest * threads, [&](Interval round) {
        const std::uint64_t length = round.span() / threads + 1;
        LaterShares later;
        forEachPiece(round, length, [&](Interval share) {
            if (share.first != round.first) later.start(request, share);
            return true;
        });
        return tallyShare(request, round.head(length), take) && later.handOver(take);
    });
}

void CpuBackend::list(const Request& request, const PrimeSink& take) const {
    listPrimes(request, take);
}

double CpuBackend::expectedSeconds(const Request& request) const {
    // A core counts 4e9 numbers a second up to 1e10, and 1e9 at 1e18.
    const double height = std::max(1.0, static_cast<double>(request.range.last) / 1e10);
    const double perNumber = std::pow(height, 0.075) / 4e9 + (request.depth == Depth::Count ? 0 : 2e-10);
    const double perStretch = 1e-7;
    return static_cast<double>(request.range.span()) / static_cast<double>(threadsFor(request)) *
           (perNumber + perStretch / static_cast<double>(request.longestStretch));
}

}  // namespace weft::sieve
