#include <cub/block/block_reduce.cuh>

#include "gpu/cloth/kernels.hpp"

namespace weft::cloth {
namespace {

constexpr int kThreads = 256;

__global__ void __launch_bounds__(kThreads)
    measurePatch(PatchData data, DeviceNodes nodes, const NodePosition* before, const float* mass,
                 Moment moment, NodeSample* samples, Totals* totals) {
    // Floats that are not negative order as their bits do, so an integer maximum serves.
    extern __shared__ int strainBits[];
    const Patch& patch = data.patches[blockIdx.x];
    for (std::uint32_t local = threadIdx.x; local < patch.nodeCount; local += kThreads) strainBits[local] = 0;
    __syncthreads();

    Totals mine{};
    for (std::uint32_t quad = threadIdx.x; quad < patch.quadEnd[0]; quad += kThreads) {
        const QuadMeasure measure = measureQuad(data, patch, quad, nodes.positions);
        mine.stretch += measure.stretch;
        mine.bending += measure.bending;
        const NodeQuartet corners =
            data.membrane[patch.firstTile + quad / kTileWidth].corners[quad % kTileWidth];
        for (int corner = 0; corner < 4; ++corner) {
            atomicMax(&strainBits[corners.node[corner]], __float_as_int(measure.strainAt(corner)));
        }
    }
    __syncthreads();

    for (std::uint32_t local = threadIdx.x; local < patch.nodeCount; local += kThreads) {
        const std::uint32_t node = data.nodes[patch.firstNode + local];
        if (!patch.owns(node)) continue;
        const NodeSample sample = sampleNode(nodes.positions[node], before[node].low, nodes.laps[node],
                                             nodes.velocities[node].value, __int_as_float(strainBits[local]),
                                             nodes.loads[node], moment);
        nodes.loads[node] = 0;
        samples[node] = sample;
        mine = combined(mine, totalsOf(sample, mass[node]));
    }
    const Totals sum = cub::BlockReduce<Totals, kThreads>().Reduce(
        mine, [](const Totals& a, const Totals& b) { return combined(a, b); });
    if (threadIdx.x == 0) totals[blockIdx.x] = sum;
}

}  // namespace

void measurePatches(gpu::Stream& stream, const DevicePatches& patches, const DeviceNodes& nodes,
                    const NodePosition* before, const float* mass, Moment moment, NodeSample* samples,
                    Totals* totals) {
    stream.launch("cloth::measurePatch", measurePatch,
                  {patches.count, kThreads, patches.largest * sizeof(int)}, patches.data, nodes, before, mass,
                  moment, samples, totals);
}

}  // namespace weft::cloth
