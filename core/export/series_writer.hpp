#pragma once

#include <filesystem>

#include "core/data/npy_header.hpp"
#include "core/io/atomic_file.hpp"

namespace weft {

/// Streams rows of numbers to a .csv and a .npy, which end as `exportTable` would have written them.
class SeriesWriter {
public:
    /// `outline` has the columns. Every failure throws RunFailure.
    SeriesWriter(const std::filesystem::path& csvFile, const std::filesystem::path& npyFile,
                 const Table& outline);

    /// Ignores a sample that does not fit the columns.
    void add(double abscissa, const std::vector<double>& values);
    void commit();

private:
    AtomicFile csv_;
    AtomicFile npy_;
    std::vector<npy::Field> fields_;
    std::uint64_t rows_ = 0;
};

}  // namespace weft
