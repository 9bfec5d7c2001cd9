#include "gpu/sieve/cuda_backend.hpp"

#include <algorithm>
#include <cmath>

#include "core/sieve/estimates.hpp"
#include "core/sieve/tally_primes.hpp"
#include "gpu/runtime/errors.hpp"
#include "gpu/sieve/device_sieve.hpp"

namespace weft::sieve {
namespace {

/// Its primes take at most 60 MB.
constexpr std::uint64_t kLongestListedBatch = 1U << 26U;

/// 2, 3 and 5 have no bits. Hands over the part of the range below 7, and returns what is left to do.
std::optional<Request> takeWheelPrimes(Request request, const PrimeSink& take) {
    const std::uint64_t firstSieved = patternPrime(0);
    if (request.range.first >= firstSieved) return request;
    const Interval low{request.range.first, std::min(request.range.last, firstSieved - 1)};
    std::vector<std::uint64_t> primes{2, 3, 5};
    std::erase_if(primes, [&](std::uint64_t prime) { return prime < low.first || prime > low.last; });
    if (!take(primes, low) || low == request.range) return std::nullopt;
    request.range.first = firstSieved;
    return request;
}

/// Brings the primes of a batch to the host.
class Lister {
public:
    /// By Montgomery and Vaughan, y consecutive numbers hold at most 2 y / ln y primes.
    Lister(gpu::Stream& stream, DeviceSieve& sieve, std::uint64_t longest)
        : stream_(stream),
          sieve_(sieve),
          onDevice_(2.0 * (longest + 1) / std::log(longest + 1), "a list of primes") {}

    /// Valid until the next call.
    std::span<const std::uint64_t> primesIn(Interval batch) {
        onHost_.resize(sieve_.list(sieve_.prepare(batch), std::span(onDevice_.data(), onDevice_.size())));
        const std::size_t bytes = std::span(onHost_).size_bytes();
        gpu::copyBytes(stream_, onHost_.data(), bytes, onDevice_.data(), bytes);
        stream_.synchronize();
        return onHost_;
    }

private:
    gpu::Stream& stream_;
    DeviceSieve& sieve_;
    gpu::DeviceBuffer<std::uint64_t> onDevice_;
    std::vector<std::uint64_t> onHost_;
};

/// Turns the segments' tallies into batches.
class Tallier {
public:
    Tallier(gpu::Stream& stream, DeviceSieve& sieve, const Request& request)
        : stream_(stream),
          sieve_(sieve),
          request_(request),
          residues_(isDetailed() ? sieve.layout().batchSegments * request.modulus : 0, "residue counts"),
          gapCounts_(isDetailed() ? kGapBins : 0, "gap counts") {
        if (isDetailed()) lister_.emplace(stream, sieve, sieve.layout().segmentLength);
    }

    Batch tally(Interval range) {
        const Segments segments = sieve_.prepare(range);
        gapCounts_.clear(stream_);
        residues_.clear(stream_);
        const std::vector<SegmentTally> tallies = sieve_.tally(
            segments, request_.depth, {nullptr, request_.modulus, residues_.data(), gapCounts_.data()});
        Batch batch;
        if (isDetailed()) fetchDetails(segments, batch);
        batch.stretches.reserve(tallies.size());
        forEachPiece(range, segments.length, [&](Interval segment) {
            add(tallies[batch.stretches.size()], segment, batch);
            return true;
        });
        return batch;
    }

private:
    [[nodiscard]] bool isDetailed() const { return request_.depth == Depth::Detail; }

    void fetchDetails(const Segments& segments, Batch& batch) {
        std::vector<unsigned long long> gapCounts(kGapBins);
        batch.residues.resize(residues_.size());
        gapCounts_.download(stream_, gapCounts);
        residues_.download(stream_, batch.residues);
        stream_.synchronize();
        batch.gapCounts.assign(gapCounts.begin(), gapCounts.end());
        batch.residues.resize(segments.count * request_.modulus);
    }

    void add(const SegmentTally& tally, Interval segment, Batch& batch) {
        const std::uint64_t base = segment.first / kTurn * kTurn;
        Stretch stretch{segment.last, tally.count, tally.twins, base + tally.first, base + tally.last};
        stretch.sum.low = tally.offsetSum;
        stretch.sum.addProduct(base, tally.count);
        batch.stretches.push_back(stretch);

        const Gap widest{base + static_cast<std::uint32_t>(~tally.widestGap), tally.widestGap >> 32U};
        if (widest.size <= largestGap_) return;
        largestGap_ = widest.size;
        // Lesser records may come before it. Few segments set a record, so these are sieved again.
        if (lister_) {
            appendRecords(lister_->primesIn({segment.first, widest.after}), batch.records);
        }
        batch.records.push_back(widest);
    }

    gpu::Stream& stream_;
    DeviceSieve& sieve_;
    Request request_;
    gpu::DeviceBuffer<std::uint32_t> residues_;
    gpu::DeviceBuffer<unsigned long long> gapCounts_;
    std::optional<Lister> lister_;
    std::uint64_t largestGap_ = 0;
};

}  // namespace

Card CudaBackend::card() const {
    if (smaller_) return *smaller_;
    const gpu::DeviceLimits limits = gpu::limitsOf(target_.device);
    int cacheBytes = 0;
    gpu::check(cudaDeviceGetAttribute(&cacheBytes, cudaDevAttrL2CacheSize, target_.device),
               "reading the device's limits");
    return {limits.multiprocessors, limits.sharedBytes, static_cast<std::uint64_t>(cacheBytes)};
}

void CudaBackend::tally(const Request& request, const BatchSink& take) const {
    const std::optional<Request> rest = takeWheelPrimes(
        request, [&](auto primes, Interval covered) { return take(tallyPrimes(primes, covered, request)); });
    if (!rest) return;
    gpu::Stream stream(target_);
    DeviceSieve sieve(stream, card(), *rest);
    Tallier tallier(stream, sieve, *rest);
    forEachPiece(rest->range, sieve.layout().batchLength(),
                 [&](Interval batch) { return take(tallier.tally(batch)); });
}

void CudaBackend::list(const Request& request, const PrimeSink& take) const {
    const std::optional<Request> rest = takeWheelPrimes(request, take);
    if (!rest) return;
    gpu::Stream stream(target_);
    DeviceSieve sieve(stream, card(), *rest, kLongestListedBatch);
    Lister lister(stream, sieve, sieve.layout().batchLength());
    forEachPiece(rest->range, sieve.layout().batchLength(),
                 [&](Interval batch) { return take(lister.primesIn(batch), batch); });
}

double CudaBackend::expectedSeconds(const Request& request) const {
    // One multiprocessor of an H100 counts 5e10 numbers a second up to 1e12, and 7e9 at 1e18.
    const Card used = card();
    const double height = std::max(1.0, static_cast<double>(request.range.last) / 1e12);
    const double perNumber = std::pow(height, 0.14) / 5e10 * (request.depth == Depth::Count ? 1 : 1.5);
    const double perSegment = 1e-5;
    return static_cast<double>(request.range.span()) / static_cast<double>(used.multiprocessors) *
           (perNumber + perSegment / layOut(used, request).segmentLength);
}

}  // namespace weft::sieve
