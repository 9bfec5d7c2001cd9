#pragma once

#include "core/project/inputs.hpp"

// What it takes to run a kept run again, for the window and the command line alike.

namespace weft {

/// Its files are in place once the record's inputs have been unpacked to `cache`.
inline Experiment experimentToRepeat(const RunRecord& record, const std::filesystem::path& cache) {
    return {record.kind, record.resolved, unpackedFolder(record.inputs, cache)};
}

/// How many frames a repeat makes of a run that was cut short; 0, for no limit, if it came to its end.
inline std::uint64_t frameLimitOf(const RunRecord& record) {
    return record.ending == RunEnding::Done ? 0 : record.frameCount;
}

}  // namespace weft
