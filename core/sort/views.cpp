#include "core/sort/views.hpp"

#include <algorithm>

#include "core/sort/audit.hpp"

namespace weft::sort {
namespace {

constexpr std::size_t kSamplesPerWay = 2;

struct Key {
    std::uint64_t rank;  ///< how many are less
    std::size_t bucket = 0;
};

/// Keys that are yet to be told apart.
struct Part {
    std::size_t begin;
    std::size_t end;
};

std::vector<Key> ranked(const std::vector<std::uint64_t>& records) {
    std::vector<std::uint64_t> sorted = records;
    std::sort(sorted.begin(), sorted.end());
    std::vector<Key> keys;
    keys.reserve(records.size());
    for (const std::uint64_t record : records)
        keys.push_back({static_cast<std::uint64_t>(std::lower_bound(sorted.begin(), sorted.end(), record) -
                                                   sorted.begin())});
    return keys;
}

std::vector<std::uint64_t> pivotsOf(const std::vector<Key>& keys, Part part, std::size_t ways,
                                    std::uint64_t& seed) {
    std::vector<std::uint64_t> sample(ways * kSamplesPerWay - 1);
    for (std::uint64_t& rank : sample)
        rank = keys[part.begin + (seed = mix(seed)) % (part.end - part.begin)].rank;
    std::sort(sample.begin(), sample.end());
    std::vector<std::uint64_t> pivots;
    for (std::size_t way = 1; way < ways; ++way) pivots.push_back(sample[way * kSamplesPerWay - 1]);
    return pivots;
}

/// Adds the buckets that need another level to `parts`.
void partition(std::vector<Key>& keys, Part part, const std::vector<std::uint64_t>& pivots,
               std::vector<Part>& parts) {
    Key* const first = keys.data() + part.begin;
    Key* const last = keys.data() + part.end;
    for (Key* key = first; key != last; ++key) {
        const auto above = std::lower_bound(pivots.begin(), pivots.end(), key->rank);
        key->bucket = 2 * (above - pivots.begin()) + (above != pivots.end() && *above == key->rank ? 1 : 0);
    }
    std::stable_sort(first, last, [](const Key& a, const Key& b) { return a.bucket < b.bucket; });
    for (std::size_t begin = part.begin, end = begin; begin < part.end; begin = end) {
        while (end < part.end && keys[end].bucket == keys[begin].bucket) ++end;
        if (keys[begin].bucket % 2 == 0 && end - begin > 1) parts.push_back({begin, end});
    }
}

}  // namespace

Table keysTable(CountCells positions, NumberCells before, NumberCells after) {
    Table table{"keys",
                {{{"position"}, std::move(positions)},
                 {{"input"}, std::move(before)},
                 {{"sorted"}, std::move(after)}}};
    table.plots.push_back({.name = "Keys before and after",
                           .style = PlotStyle::Scatter,
                           .traces = {{.table = table.name, .x = "position", .y = "input"},
                                      {.table = table.name, .x = "position", .y = "sorted"}},
                           .y = {"key"}});
    return table;
}

Table quicksortTable(const std::vector<std::uint64_t>& records, std::size_t ways, std::uint64_t seed) {
    std::vector<Key> keys = ranked(records);
    CountCells positions;
    CountCells levels;
    CountCells ranks;
    CountCells lengths;
    std::vector<Part> parts{{0, keys.size()}};
    for (std::uint64_t level = 0;; ++level) {
        const std::size_t firstRow = ranks.size();
        for (std::size_t position = 0; position < keys.size(); ++position) {
            positions.push_back(position);
            levels.push_back(level);
            ranks.push_back(keys[position].rank);
            lengths.push_back(1);
        }
        if (parts.empty() || keys.empty()) break;
        std::vector<Part> next;
        for (const Part part : parts) {
            std::fill_n(&lengths[firstRow + part.begin], part.end - part.begin, part.end - part.begin);
            partition(keys, part, pivotsOf(keys, part, ways, seed), next);
        }
        parts = std::move(next);
    }
    Table table{"quicksort",
                {{{"position"}, std::move(positions)},
                 {{"level"}, std::move(levels)},
                 {{"rank"}, std::move(ranks)},
                 {{"keys in its part"}, std::move(lengths)}}};
    const auto heatMap = [&](const char* name, const char* value, bool logarithmic) {
        table.plots.push_back(
            {.name = name,
             .style = PlotStyle::HeatMap,
             .traces = {{.table = table.name, .x = "position", .y = "level", .value = value}},
             .colour = {.logarithmic = logarithmic}});
    };
    heatMap("Quicksort, level by level", "rank", false);
    heatMap("Parts still to sort", "keys in its part", true);
    return table;
}

}  // namespace weft::sort
