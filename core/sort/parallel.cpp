#include "core/sort/parallel.hpp"

#include <tbb/parallel_for.h>

#include <atomic>
#include <thread>

namespace weft::sort {

void forEachTask(std::size_t count, const std::function<void(std::size_t)>& task, const Progress& progress) {
    const std::thread::id caller = std::this_thread::get_id();
    std::atomic<std::size_t> done = 0;
    const auto run = [&](std::size_t index) {
        task(index);
        const double fraction = static_cast<double>(++done) / static_cast<double>(count);
        if (progress && std::this_thread::get_id() == caller) progress(fraction);
    };
    tbb::parallel_for(std::size_t{0}, count, run, tbb::simple_partitioner());
}

Audit auditOf(Records records) {
    std::atomic<std::uint64_t> checksum = 0;
    std::atomic<std::uint64_t> descents = 0;
    const auto auditAll = [&](auto all) {
        forEachBlock(all.size(), [&](std::size_t begin, std::size_t end) {
            Audit own;
            for (std::size_t index = begin; index < end; ++index) own.add(all.data(), index);
            checksum += own.checksum;
            descents += own.descents;
        });
    };
    std::visit(auditAll, records);
    return {checksum, descents};
}

}  // namespace weft::sort
