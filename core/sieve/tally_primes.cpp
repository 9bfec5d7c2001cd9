#include "core/sieve/tally_primes.hpp"

#include <algorithm>

namespace weft::sieve {
namespace {

using Primes = std::span<const std::uint64_t>;

Stretch summarise(Primes primes, std::uint64_t end) {
    Stretch stretch{end, primes.size(), 0, primes.front(), primes.back()};
    std::uint64_t previous = primes.front();
    for (const std::uint64_t prime : primes) {
        stretch.sum.add({prime, 0});
        stretch.twins += prime - previous == 2 ? 1 : 0;
        previous = prime;
    }
    return stretch;
}

void addDetail(Primes primes, std::uint32_t modulus, Batch& batch) {
    const std::size_t row = batch.residues.size();
    batch.residues.resize(row + modulus);
    for (const std::uint64_t prime : primes) ++batch.residues[row + prime % modulus];
    for (std::size_t i = 1; i < primes.size(); ++i) countGaps(batch.gapCounts, primes[i] - primes[i - 1], 1);
}

}  // namespace

void appendRecords(Primes primes, std::vector<Gap>& records) {
    std::uint64_t largest = records.empty() ? 0 : records.back().size;
    for (std::size_t i = 1; i < primes.size(); ++i) {
        if (primes[i] - primes[i - 1] <= largest) continue;
        largest = primes[i] - primes[i - 1];
        records.push_back({primes[i - 1], largest});
    }
}

Batch tallyPrimes(Primes primes, Interval covered, const Request& request) {
    Batch batch;
    forEachPiece(covered, request.longestStretch, [&](Interval piece) {
        const Primes inside(primes.begin(), std::upper_bound(primes.begin(), primes.end(), piece.last));
        primes = primes.subspan(inside.size());
        if (request.depth == Depth::Count || inside.empty()) {
            batch.stretches.push_back({piece.last, inside.size()});
        } else {
            batch.stretches.push_back(summarise(inside, piece.last));
            appendRecords(inside, batch.records);
        }
        if (request.depth == Depth::Detail) addDetail(inside, request.modulus, batch);
        return true;
    });
    return batch;
}

}  // namespace weft::sieve
