#pragma once

// Work on each record by itself.

#include "core/sort/recipe.hpp"
#include "gpu/runtime/buffer.hpp"

namespace weft::sort {

template <class Record>
void generateOnDevice(gpu::Stream& stream, const Recipe& recipe, Record* records);

/// Adds up in `total`, and waits for the stream.
template <class Record>
Audit auditOnDevice(gpu::Stream& stream, const Record* records, std::uint64_t count,
                    gpu::DeviceBuffer<Audit>& total);

/// `halves` holds all the keys, and then all the indices.
void splitRecords(gpu::Stream& stream, const Wide* records, std::uint64_t* halves, std::uint64_t count);
void joinRecords(gpu::Stream& stream, const std::uint64_t* halves, Wide* records, std::uint64_t count);

}  // namespace weft::sort
