#include "core/sieve/totals.hpp"

#include "core/sieve/tally_primes.hpp"

namespace weft::sieve {
namespace {

constexpr std::size_t kMostCheckpoints = 2048;

}  // namespace

Totals::Totals(const Request& request)
    : depth_(request.depth),
      first_(request.range.first),
      residues_(depth_ == Depth::Detail ? request.modulus : 0) {}

void Totals::add(const Batch& batch) {
    auto record = batch.records.begin();
    auto residue = batch.residues.begin();
    for (const Stretch& stretch : batch.stretches) {
        if (depth_ != Depth::Count && stretch.count > 0) join(stretch);
        all_.end = stretch.end;
        all_.count += stretch.count;
        for (; record != batch.records.end() && record->after <= stretch.end; ++record) consider(*record);
        for (std::uint64_t& total : residues_) total += *residue++;
        noteCheckpoint();
    }
    for (std::size_t half = 0; half < batch.gapCounts.size(); ++half) {
        if (batch.gapCounts[half] > 0) countGaps(gapCounts_, 2 * half, batch.gapCounts[half]);
    }
}

void Totals::join(const Stretch& stretch) {
    if (all_.count == 0) {
        all_.firstPrime = stretch.firstPrime;
    } else {
        const Gap between{all_.lastPrime, stretch.firstPrime - all_.lastPrime};
        consider(between);
        if (between.size == 2) ++all_.twins;
        if (depth_ == Depth::Detail) countGaps(gapCounts_, between.size, 1);
    }
    all_.lastPrime = stretch.lastPrime;
    all_.twins += stretch.twins;
    all_.sum.add(stretch.sum);
}

void Totals::consider(const Gap& gap) {
    if (gap.size > largestGap().size) records_.push_back(gap);
}

void Totals::noteCheckpoint() {
    if (!checkpoints_.empty() && all_.end - checkpoints_.back().at < spacing_) return;
    checkpoints_.push_back({all_.end, all_.count, residues_});
    if (checkpoints_.size() < kMostCheckpoints) return;
    for (std::size_t kept = 0; kept < kMostCheckpoints / 2; ++kept) {
        checkpoints_[kept] = std::move(checkpoints_[2 * kept + 1]);
    }
    checkpoints_.resize(kMostCheckpoints / 2);
    spacing_ = covered().span() / checkpoints_.size();
}

std::vector<Checkpoint> Totals::checkpoints() const {
    std::vector<Checkpoint> points = checkpoints_;
    if (!points.empty() && points.back().at != all_.end) points.push_back({all_.end, all_.count, residues_});
    return points;
}

Totals totalsOf(const Backend& backend, const Request& request,
                const std::function<bool(const Totals&)>& goOn,
                const std::function<void(std::span<const std::uint64_t>)>& copy) {
    Totals totals(request);
    const auto take = [&](const Batch& batch) {
        totals.add(batch);
        return !goOn || goOn(totals);
    };
    if (copy) {
        backend.list(request, [&](std::span<const std::uint64_t> primes, Interval covered) {
            copy(primes);
            return take(tallyPrimes(primes, covered, request));
        });
    } else {
        backend.tally(request, take);
    }
    return totals;
}

}  // namespace weft::sieve
