#include "core/sort/cpu_backend.hpp"

#include <vector>

#include "core/experiment/cpu_info.hpp"
#include "core/sort/cpu_sorts.hpp"
#include "core/sort/parallel.hpp"

namespace weft::sort {
namespace {

using Sorter = std::function<void(Records, Algorithm, const Progress&)>;

template <class Record>
class HostTrial final : public Trial {
public:
    HostTrial(const Recipe& recipe, Sorter sorter)
        : sorter_(std::move(sorter)), original_(recipe.count), records_(recipe.count) {
        forEachBlock(recipe.count, [&](std::size_t begin, std::size_t end) {
            for (std::size_t index = begin; index < end; ++index)
                original_[index] = recipe.record<Record>(index);
        });
        before_ = auditOf(std::span(original_));
    }

    double copy() override {
        return secondsFor([&] { copyInParallel<Record>(original_, records_.data()); });
    }

    Timing sort(Algorithm algorithm, const Progress& progress) override {
        copy();
        const double seconds = secondsFor([&] { sorter_(std::span(records_), algorithm, progress); });
        requireSorted(before_, auditOf(std::span(records_)));
        return {seconds};
    }

private:
    Sorter sorter_;
    std::vector<Record> original_;
    std::vector<Record> records_;
    Audit before_;
};

std::unique_ptr<Trial> makeTrial(const Recipe& recipe, const Sorter& sorter) {
    return withRecordType(recipe.format, recipe.count, [&]<class Record>(Record) -> std::unique_ptr<Trial> {
        return std::make_unique<HostTrial<Record>>(recipe, sorter);
    });
}

}  // namespace

std::uint64_t CpuBackend::capacity(std::size_t recordBytes) const {
    // Two copies and a byte for each record's bucket, in nine tenths of the memory.
    const std::uint64_t bytes = memoryBytes();
    return (bytes > 0 ? bytes : ~std::uint64_t{0}) / 10 * 9 / (2 * recordBytes + 1);
}

Timing CpuBackend::sort(Records records, bool indexed, Algorithm algorithm, const Progress& progress) const {
    return {secondsFor([&] { sortOnCpu(records, indexed, algorithm, progress); })};
}

std::unique_ptr<Trial> CpuBackend::trial(const Recipe& recipe, bool /*withTransfers*/) const {
    return makeTrial(recipe, [indexed = recipe.format.indexed](Records records, Algorithm algorithm,
                                                               const Progress& progress) {
        sortOnCpu(records, indexed, algorithm, progress);
    });
}

std::unique_ptr<Trial> trialOnHost(const Recipe& recipe, void (*sort)(Records)) {
    return makeTrial(recipe, [sort](Records records, Algorithm, const Progress&) { sort(records); });
}

}  // namespace weft::sort
