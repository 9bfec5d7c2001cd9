#pragma once

#include "core/sieve/backend.hpp"

namespace weft::sieve {

/// The counts from the start of the range up to a number.
struct Checkpoint {
    std::uint64_t at = 0;
    std::uint64_t count = 0;
    std::vector<std::uint64_t> residues;  ///< [residue], at Depth::Detail
};

/// Joins batches, with the twins and gaps between their stretches. Exact for what it covers at any time.
class Totals {
public:
    explicit Totals(const Request& request);

    /// The next batch of the request.
    void add(const Batch& batch);

    [[nodiscard]] Depth depth() const { return depth_; }
    /// Once there has been a batch.
    [[nodiscard]] Interval covered() const { return {first_, all_.end}; }
    /// The primes are 0 if there are none.
    [[nodiscard]] const Stretch& all() const { return all_; }
    /// The first of that size, or zeros.
    [[nodiscard]] Gap largestGap() const { return records_.empty() ? Gap{} : records_.back(); }

    // At Depth::Detail:
    [[nodiscard]] const std::vector<Gap>& records() const { return records_; }
    /// [size / 2]. The gap from 2 to 3 is the only odd one.
    [[nodiscard]] const std::vector<std::uint64_t>& gapCounts() const { return gapCounts_; }
    [[nodiscard]] const std::vector<std::uint64_t>& residues() const { return residues_; }

    /// Ends of stretches, spread evenly; at most about 2,000, of which the last ends what is covered.
    [[nodiscard]] std::vector<Checkpoint> checkpoints() const;

private:
    void join(const Stretch& stretch);
    void consider(const Gap& gap);
    void noteCheckpoint();

    Depth depth_;
    std::uint64_t first_;
    Stretch all_;
    std::vector<Gap> records_;
    std::vector<std::uint64_t> gapCounts_;
    std::vector<std::uint64_t> residues_;
    std::vector<Checkpoint> checkpoints_;
    std::uint64_t spacing_ = 1;  ///< the least between checkpoints
};

/// Sieves until the range ends or `goOn`, which is called after each batch, returns false. With `copy`, the
/// primes themselves are handed to it too.
Totals totalsOf(const Backend& backend, const Request& request,
                const std::function<bool(const Totals&)>& goOn = nullptr,
                const std::function<void(std::span<const std::uint64_t>)>& copy = nullptr);

}  // namespace weft::sieve
