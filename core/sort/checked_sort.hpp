#pragma once

#include "core/sort/backend.hpp"

namespace weft::sort {

struct Outcome {
    Timing timing;
    std::uint64_t pieces = 0;
    std::uint64_t checksum = 0;
};

/// Sorts in as few pieces as the back end can take, and merges them on the host. Throws RunFailure unless the
/// result is in order and has the records that came in.
Outcome sortAndCheck(const Backend& backend, Records records, bool indexed, Algorithm algorithm,
                     const Progress& progress);

}  // namespace weft::sort
