#include "core/export/series_writer.hpp"

#include "core/data/bytes.hpp"
#include "core/data/csv/write.hpp"

namespace weft {

SeriesWriter::SeriesWriter(const std::filesystem::path& csvFile, const std::filesystem::path& npyFile,
                           const Table& outline)
    : csv_(csvFile), npy_(npyFile), fields_(npy::fieldsOf(outline)) {
    csv_.write(csv::headerLine(outline));
    npy_.write(npy::headerBytes(fields_, rows_));
}

void SeriesWriter::add(double abscissa, const std::vector<double>& values) {
    if (1 + values.size() != fields_.size()) return;
    std::string line;
    csv::appendCell(line, abscissa);
    for (const double value : values) csv::appendCell(line += ',', value);
    csv_.write(line += '\n');
    npy_.write(bytesOf(abscissa));
    npy_.write(bytesOf(values));
    ++rows_;
}

void SeriesWriter::commit() {
    npy_.seek(0);
    npy_.write(npy::headerBytes(fields_, rows_));
    csv_.commit();
    npy_.commit();
}

}  // namespace weft
