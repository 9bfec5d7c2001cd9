#include "gpu/sort/cuda_backend.hpp"
#include "gpu/sort/partition_sort.hpp"
#include "gpu/sort/records.hpp"
#include "tests/gpu/gpu_test.hpp"
#include "tests/sort/backend_test.hpp"

namespace weft::sort {
namespace {

template <std::uint64_t SharedBytes>
std::unique_ptr<Backend> makeCuda(std::string& whyNot) {
    const std::optional<gpu::Target> target = gpu::firstGpu(whyNot);
    return target ? std::make_unique<CudaBackend>(*target, SharedBytes) : nullptr;
}

const auto kCards = testing::Values(makeCuda<UINT64_MAX>, makeCuda<48 * 1024>);

/// Sizes that are too slow to compare with the host. A trial checks order and checksum on the device.
class LongSorts : public SortBackend {
protected:
    void expectSorted(const Recipe& recipe) const {
        const auto trial = backend().trial(recipe, false);
        for (const Algorithm algorithm : kAlgorithms) {
            EXPECT_NO_THROW(trial->sort(algorithm, {}))
                << kAlgorithmNames.at(static_cast<int>(algorithm)) << " on " << recipe.count << ' '
                << kDistributionNames.at(static_cast<int>(recipe.distribution));
        }
    }
};

TEST_P(LongSorts, TakeSeveralLevels) {
    for (const KeyFormat format :
         {KeyFormat{KeyType::F32}, {KeyType::I64, true}, {KeyType::F64, false, true}}) {
        for (std::size_t index = 0; index < kDistributionNames.size(); ++index) {
            for (const std::uint64_t count : {2'000'003, 40'000'001})
                expectSorted({format, static_cast<Distribution>(index), count, index});
        }
    }
}

TEST_P(LongSorts, PassTwoToThe31Keys) {
    constexpr std::uint64_t kCount = (std::uint64_t{1} << 31) + 12'345'679;
    if (backend().capacity(2 * sizeof(std::uint32_t)) < kCount) GTEST_SKIP() << "The card is too small";
    for (const Distribution distribution :
         {Distribution::Uniform, Distribution::Zipf, Distribution::Reversed})
        expectSorted({{KeyType::U32}, distribution, kCount});
}

class SortOnDevice : public testing::Test {
protected:
    void SetUp() override {
        std::string whyNot;
        const std::optional<gpu::Target> target = gpu::firstGpu(whyNot);
        if (!target) GTEST_SKIP() << whyNot;
        stream = std::make_unique<gpu::Stream>(*target);
    }

    template <class Record>
    Audit auditOf(const gpu::DeviceBuffer<Record>& records) {
        gpu::DeviceBuffer<Audit> total(1, "a test");
        return auditOnDevice(*stream, records.data(), records.size(), total);
    }

    std::unique_ptr<gpu::Stream> stream;
};

TEST_F(SortOnDevice, AWrongGuessCostsOnlyTime) {
    const Recipe recipe{{KeyType::U32}, Distribution::Uniform, 17'000'001};
    const gpu::DeviceBuffer<std::uint32_t> keys(recipe.count, "a test");
    PartitionSort<std::uint32_t> sort(*stream, recipe.count, 48 * 1024);
    // With one place to spare, some bucket is sure to overflow.
    for (const std::uint64_t room : {recipe.count + 1, bestSpareFor(recipe.count)}) {
        const gpu::DeviceBuffer<std::uint32_t> spare(room, "a test");
        generateOnDevice(*stream, recipe, keys.data());
        const Audit before = auditOf(keys);
        sort.sort(keys.data(), {spare.data(), room}, false);
        EXPECT_NO_THROW(requireSorted(before, auditOf(keys)));
    }
}

TEST_F(SortOnDevice, TheAuditSeesDisorderAndChangedKeys) {
    const auto audit = [&](const std::vector<std::uint64_t>& keys) {
        return auditOf(gpu::DeviceBuffer<std::uint64_t>(*stream, keys, "a test"));
    };
    const Audit before = audit({3, 1, 2, 0});
    EXPECT_EQ(before.descents, 2U);
    EXPECT_NO_THROW(requireSorted(before, audit({0, 1, 2, 3})));
    EXPECT_THROW(requireSorted(before, audit({0, 0, 3, 3})), RunFailure);
}

INSTANTIATE_TEST_SUITE_P(Cuda, LongSorts, kCards);

}  // namespace

INSTANTIATE_TEST_SUITE_P(Cuda, SortBackend, kCards);

}  // namespace weft::sort
