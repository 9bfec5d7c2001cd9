#pragma once

#include <stdexcept>
#include <string>

namespace weft::formats {

/// What is wrong inside a mesh file. readMesh() adds the file's name.
class FormatError : public std::runtime_error {
public:
    explicit FormatError(const std::string& cause, std::size_t line = 0)
        : std::runtime_error(cause), line_(line) {}

    /// From 1, or 0 where there is none.
    std::size_t line() const { return line_; }

private:
    std::size_t line_;
};

}  // namespace weft::formats
