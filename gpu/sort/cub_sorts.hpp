#pragma once

// CUB's sorts. They are slow to compile, so their file includes next to nothing of the project.
// As in CUB, a call with null `scratch` only sets `scratchBytes`.

#include <cuda_runtime_api.h>

#include <cstddef>
#include <cstdint>

namespace weft::sort {

/// Two arrays between which a sort moves its items. It swaps them so that `current` holds the result.
template <class Item>
struct PingPong {
    Item* current = nullptr;
    Item* spare = nullptr;
};

/// Stable, and blind to the bits below `firstBit`. For keys of 32 and 64 bits.
template <class Key>
cudaError_t cubRadixSort(void* scratch, std::size_t& scratchBytes, PingPong<Key>& keys, std::uint32_t count,
                         int firstBit, cudaStream_t stream);

cudaError_t cubRadixSortPairs(void* scratch, std::size_t& scratchBytes, PingPong<std::uint64_t>& keys,
                              PingPong<std::uint64_t>& values, std::uint32_t count, cudaStream_t stream);

template <class Record>
cudaError_t cubMergeSort(void* scratch, std::size_t& scratchBytes, Record* records, std::uint32_t count,
                         cudaStream_t stream);

}  // namespace weft::sort
