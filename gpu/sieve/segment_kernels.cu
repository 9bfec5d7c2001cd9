#include "gpu/sieve/read_segment.cuh"

namespace weft::sieve {
namespace {

/// A block's gaps and residue classes, in its scratch.
class Histograms {
public:
    __device__ Histograms(const Segments& all, const Segment& segment, std::uint32_t modulus)
        : gapCounts_(sharedWords + all.rows * kLanes),
          gapStarts_(gapCounts_ + kGapBins),
          residues_(gapStarts_ + kGapBins),
          modulus_(modulus),
          inverse_(~0U / modulus),
          baseResidue_(remainderOf(segment.base(), modulus)) {
        for (std::uint32_t bin = threadIdx.x; bin < 2 * kGapBins + modulus; bin += kThreads)
            gapCounts_[bin] = 0;
        __syncthreads();
    }

    __device__ void addGap(std::uint32_t size) { atomicAdd(&gapCounts_[binOf(size)], 1U); }

    /// A record of the whole range is also one among the gaps that its thread sees, and those are few.
    __device__ void addThreadRecord(std::uint32_t size, std::uint32_t start) {
        atomicMax(&gapStarts_[binOf(size)], ~start);
    }

    __device__ void addPrime(std::uint32_t offset) {
        const std::uint32_t number = baseResidue_ + offset;
        const std::uint32_t nearly = number - __umulhi(number, inverse_) * modulus_;
        atomicAdd(&residues_[min(nearly, nearly - modulus_)], 1U);
    }

    __device__ void store(const Segment& segment, const Tallies& tallies) const {
        __syncthreads();
        for (std::uint32_t bin = threadIdx.x; bin < kGapBins; bin += kThreads) {
            if (gapCounts_[bin] != 0) atomicAdd(&tallies.gaps->counts[bin], gapCounts_[bin]);
            if (gapStarts_[bin] != 0)
                atomicMax(&tallies.gaps->starts[bin], ~(segment.base() + ~gapStarts_[bin]));
        }
        for (std::uint32_t residue = threadIdx.x; residue < modulus_; residue += kThreads) {
            tallies.residues[blockIdx.x * modulus_ + residue] = residues_[residue];
        }
    }

private:
    __device__ static std::uint32_t binOf(std::uint32_t size) { return min(size / 2, kGapBins - 1); }

    std::uint32_t* gapCounts_;
    std::uint32_t* gapStarts_;  ///< offsets, inverted
    std::uint32_t* residues_;
    std::uint32_t modulus_;
    std::uint32_t inverse_;
    std::uint32_t baseResidue_;
};

struct NoHistograms {
    __device__ void addGap(std::uint32_t /*size*/) {}
    __device__ void addThreadRecord(std::uint32_t /*size*/, std::uint32_t /*start*/) {}
    __device__ void addPrime(std::uint32_t /*offset*/) {}
};

template <class Bins>
__device__ void summariseRows(const Segment& segment, Bins& bins, SegmentTally& tally) {
    unsigned long long offsetSum = 0;
    std::uint32_t twins = 0;
    std::uint32_t widest = 0;
    std::uint32_t widestStart = 0;
    const auto addGap = [&](std::uint32_t from, std::uint32_t to) {
        bins.addGap(to - from);
        if (to - from <= widest) return;
        widest = to - from;
        widestStart = from;
        bins.addThreadRecord(widest, from);
    };

    Predecessors predecessors(segment.rowsBegin);
    for (std::uint32_t row = segment.rowsBegin; row < segment.rowsEnd; ++row) {
        offsetSum += offsetSumOfResidue(row);
        Turn turn(row);
        std::uint32_t previous = predecessors.before(turn);
        // Once a gap is as long as a turn, none inside a turn can be the widest.
        const bool visitsAll = std::is_same_v<Bins, Histograms> || __all_sync(kAllLanes, widest < kTurn);
        if (turn.bits == 0) continue;
        const std::uint32_t first = turn.first();
        twins += turn.twins();
        bins.addPrime(first);
        if (previous == 0) {
            tally.first = first;
        } else {
            twins += first - previous == 2 ? 1 : 0;
            addGap(previous, first);
        }
        if (!visitsAll) continue;
        previous = first;
        for (turn.dropFirst(); turn.bits != 0; turn.dropFirst()) {
            const std::uint32_t prime = turn.first();
            bins.addPrime(prime);
            addGap(previous, prime);
            previous = prime;
        }
    }

    offsetSum = warpSum(offsetSum);
    twins = warpSum(twins);
    const auto widestGap = warpMax(static_cast<unsigned long long>(widest) << 32U | ~widestStart);
    if (laneIndex() != 0) return;
    atomicAdd(&tally.offsetSum, offsetSum);
    atomicAdd(&tally.twins, twins);
    atomicMax(&tally.widestGap, widestGap);
    atomicMax(&tally.last, predecessors.latest());
}

template <Depth Wanted>
__global__ __launch_bounds__(kThreads, 1) void tallyKernel(Segments all, Tallies tallies) {
    const Segment segment(all);
    sieveSegment(all, segment);
    SegmentTally& tally = tallies.segments[blockIdx.x];
    const std::uint32_t count = countOfWarp(segment);
    if (laneIndex() == 0) atomicAdd(&tally.count, count);
    if constexpr (Wanted == Depth::Summary) {
        NoHistograms none;
        summariseRows(segment, none, tally);
    } else if constexpr (Wanted == Depth::Detail) {
        Histograms histograms(all, segment, tallies.modulus);
        summariseRows(segment, histograms, tally);
        histograms.store(segment, tallies);
    }
}

template <class Prime>
__global__ __launch_bounds__(kThreads, 1) void listKernel(Segments all, const std::uint32_t* starts,
                                                          Prime* primes) {
    const Segment segment(all);
    sieveSegment(all, segment);
    std::uint32_t* counts = sharedWords + all.rows * kLanes;
    const std::uint32_t warp = warpIndex();
    const std::uint32_t count = countOfWarp(segment);
    if (laneIndex() == 0) counts[warp] = count;
    __syncthreads();

    std::uint32_t rowStart = starts[blockIdx.x] + warpSum(laneIndex() < warp ? counts[laneIndex()] : 0);
    for (std::uint32_t row = segment.rowsBegin; row < segment.rowsEnd; ++row) {
        Turn turn(row);
        const std::uint32_t end = rowStart + warpRunningSum(__popc(turn.bits));
        for (std::uint32_t place = end - __popc(turn.bits); place < end; ++place, turn.dropFirst()) {
            primes[place] = segment.base() + turn.first();
        }
        rowStart = __shfl_sync(kAllLanes, end, kLanes - 1);
    }
}

gpu::LaunchShape shapeOf(const Segments& segments, std::uint32_t scratch) {
    return {segments.count, kThreads, segments.rows * kRowBytes + scratch};
}

}  // namespace

void tallySegments(gpu::Stream& stream, const Segments& segments, Depth depth, const Tallies& tallies) {
    const auto kernel = depth == Depth::Count     ? tallyKernel<Depth::Count>
                        : depth == Depth::Summary ? tallyKernel<Depth::Summary>
                                                  : tallyKernel<Depth::Detail>;
    stream.launch("tallySegments", kernel, shapeOf(segments, scratchBytes(depth, tallies.modulus)), segments,
                  tallies);
}

template <class Prime>
void listSegments(gpu::Stream& stream, const Segments& segments, const std::uint32_t* starts, Prime* primes) {
    stream.launch("listSegments", listKernel<Prime>, shapeOf(segments, scratchBytes(Depth::Count, 1)),
                  segments, starts, primes);
}

template void listSegments(gpu::Stream&, const Segments&, const std::uint32_t*, std::uint32_t*);
template void listSegments(gpu::Stream&, const Segments&, const std::uint32_t*, std::uint64_t*);

}  // namespace weft::sieve
