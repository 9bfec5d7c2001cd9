#include "tests/sort/backend_test.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <random>

#include "core/sort/checked_sort.hpp"

namespace weft::sort {
namespace {

using Keys = std::vector<std::uint64_t>;

const Progress kUnheard = [](double) {};

/// The documented order, from the values themselves: NaNs last, the positive ones first, and then by payload.
template <class Float, class Bits>
bool floatLess(Bits first, Bits second) {
    const auto a = std::bit_cast<Float>(first);
    const auto b = std::bit_cast<Float>(second);
    if (std::isnan(a) != std::isnan(b)) return std::isnan(b);
    if (!std::isnan(a)) return a < b || (a == b && std::signbit(a) && !std::signbit(b));
    if (std::signbit(a) != std::signbit(b)) return std::signbit(b);
    return std::signbit(a) ? second < first : first < second;
}

bool less(KeyType type, std::uint64_t a, std::uint64_t b) {
    if (type == KeyType::F32) return floatLess<float, std::uint32_t>(a, b);
    if (type == KeyType::F64) return floatLess<double, std::uint64_t>(a, b);
    if (type == KeyType::I32) return static_cast<std::int32_t>(a) < static_cast<std::int32_t>(b);
    return type == KeyType::I64 ? static_cast<std::int64_t>(a) < static_cast<std::int64_t>(b) : a < b;
}

void expectStableSort(const Backend& backend, const Keys& keys, const KeyFormat& format) {
    Keys order(keys.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
        return format.descending ? less(format.type, keys[b], keys[a]) : less(format.type, keys[a], keys[b]);
    });
    withRecordType(format, keys.size(), [&]<class Record>(Record) {
        for (const Algorithm algorithm : kAlgorithms) {
            SCOPED_TRACE(testing::Message()
                         << kAlgorithmNames.at(static_cast<int>(algorithm)) << " on " << keys.size() << ' '
                         << kKeyTypeNames.at(static_cast<int>(format.type))
                         << ", indexed: " << format.indexed);
            std::vector<Record> records(keys.size());
            for (std::size_t index = 0; index < keys.size(); ++index)
                records[index] = format.record<Record>(keys[index], index);
            ASSERT_NO_THROW(sortAndCheck(backend, std::span(records), format.indexed, algorithm, kUnheard));
            std::size_t right = 0;
            while (right < keys.size() && format.keyOf(records[right]) == keys[order[right]] &&
                   (!format.indexed || indexOf(records[right]) == order[right]))
                ++right;
            ASSERT_EQ(right, keys.size());
        }
    });
}

Keys keysOf(const Recipe& recipe) {
    Keys keys(recipe.count);
    for (std::size_t index = 0; index < keys.size(); ++index) keys[index] = recipe.key(index);
    return keys;
}

KeyFormat randomFormat(std::mt19937_64& random) {
    return {static_cast<KeyType>(random() % kKeyTypeNames.size()), random() % 2 == 0, random() % 2 == 0};
}

/// Stretches of keys that defeat a guess from a sample: clusters at any scale, crowds, ramps and extremes.
Keys awkwardKeys(std::size_t count, int bits, std::mt19937_64& random) {
    const std::uint64_t mask = ~std::uint64_t{0} >> (64 - bits);
    const std::uint64_t infinity = bits == 32 ? 0x7f800000 : 0x7ff0000000000000;
    const std::array<std::uint64_t, 4> extremes{0, mask / 2, infinity, infinity + 1};
    Keys keys;
    while (keys.size() < count) {
        const std::uint64_t centre = random();
        const std::uint64_t shift = random() % 64;
        const std::uint64_t style = random() % 6;
        for (std::size_t left = 1 + random() % count / (1 + random() % 8); left > 0 && keys.size() < count;
             --left) {
            const std::array<std::uint64_t, 6> styles{
                centre + (random() >> shift),
                random() >> random() % 64,
                centre + (left << shift),
                mix(centre + random() % (1 + shift * shift)),
                centre + (random() % 1000 == 0 ? random() : random() % 4),
                extremes.at(random() % 4) | (random() % 2) << (bits - 1)};
            keys.push_back(styles.at(style) & mask);
        }
    }
    return keys;
}

TEST_P(SortBackend, SortsEveryDistributionLikeStableSort) {
    std::mt19937_64 random(1);
    for (std::size_t index = 0; index < 3 * kDistributionNames.size(); ++index) {
        const KeyFormat format{static_cast<KeyType>(index % kKeyTypeNames.size()), random() % 2 == 0,
                               index % 3 == 2};
        SCOPED_TRACE(kDistributionNames.at(index / 3));
        expectStableSort(
            backend(),
            keysOf({format, static_cast<Distribution>(index / 3), 66'000 + random() % 50'000, random()}),
            format);
    }
}

TEST_P(SortBackend, SortsAwkwardKeysLikeStableSort) {
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        SCOPED_TRACE(testing::Message() << "seed " << seed);
        std::mt19937_64 random(seed);
        const KeyFormat format = randomFormat(random);
        const std::size_t count = 1 + (random() % 300'000 >> random() % 6);
        expectStableSort(backend(), awkwardKeys(count, bitsOf(format.type), random), format);
    }
}

TEST_P(SortBackend, SortsLengthsAroundEveryBoundary) {
    std::mt19937_64 random(2);
    for (const std::uint64_t boundary : {1, 3, 32, 512, 2048, 4096, 8192, 16'384, 65'536}) {
        for (const std::uint64_t count : {boundary - 1, boundary, boundary + 1}) {
            const KeyFormat format = randomFormat(random);
            expectStableSort(backend(), keysOf({format, Distribution::Uniform, count, random()}), format);
        }
    }
}

TEST_P(SortBackend, FindsOneKeyOutOfPlace) {
    constexpr std::size_t kCount = 40'001;
    for (const Distribution distribution :
         {Distribution::Sorted, Distribution::Reversed, Distribution::AllEqual}) {
        for (const std::size_t place : {std::size_t{0}, std::size_t{8191}, std::size_t{16'383}, kCount - 2}) {
            Keys keys = keysOf({{}, distribution, kCount});
            std::swap(keys[place], keys[place + 1]);
            if (distribution == Distribution::AllEqual) ++keys[place];
            expectStableSort(backend(), keys, {});
        }
    }
}

TEST_P(SortBackend, SortsInPiecesWhatDoesNotFit) {
    class Cramped final : public Backend {
    public:
        explicit Cramped(const Backend& roomy) : roomy_(roomy) {}
        [[nodiscard]] std::uint64_t capacity(std::size_t recordBytes) const override {
            return 320'000 / recordBytes;
        }
        [[nodiscard]] Timing sort(Records records, bool indexed, Algorithm algorithm,
                                  const Progress& progress) const override {
            std::visit([](auto all) { EXPECT_LE(all.size_bytes(), 320'000U); }, records);
            return roomy_.sort(records, indexed, algorithm, progress);
        }
        [[nodiscard]] std::unique_ptr<Trial> trial(const Recipe&, bool) const override { return nullptr; }

    private:
        const Backend& roomy_;
    };
    for (const KeyFormat format :
         {KeyFormat{KeyType::I32}, {KeyType::F32, true, true}, {KeyType::U64, false, true}})
        expectStableSort(Cramped(backend()), keysOf({format, Distribution::Zipf, 190'001}), format);
}

TEST_P(SortBackend, TimesTrialsAgainAndAgain) {
    const auto trial = backend().trial({{KeyType::F64, false, true}, Distribution::Normal, 70'000}, true);
    for (const Algorithm algorithm :
         {Algorithm::Auto, Algorithm::Radix, Algorithm::Quick, Algorithm::Merge, Algorithm::Auto})
        EXPECT_GT(trial->sort(algorithm, kUnheard).sorting, 0);
    EXPECT_GT(trial->copy(), 0);
}

TEST_P(SortBackend, StopsWhenAsked) {
    Keys keys = keysOf({{}, Distribution::Uniform, 1'000'000});
    EXPECT_THROW(
        sortAndCheck(backend(), std::span(keys), false, Algorithm::Auto, [](double) { throw Stopped(); }),
        Stopped);
    EXPECT_FALSE(std::is_sorted(keys.begin(), keys.end()));
}

}  // namespace
}  // namespace weft::sort
