#pragma once

#include <filesystem>
#include <string>

#include "core/mesh/formats/format_error.hpp"
#include "core/mesh/mesh.hpp"

// Each reader takes a file's bytes, and throws FormatError. Only glTF needs the path, to find its buffers.

namespace weft::formats {

Mesh readObj(std::string bytes, const std::filesystem::path& file);
Mesh readPly(std::string bytes, const std::filesystem::path& file);
Mesh readStl(std::string bytes, const std::filesystem::path& file);
Mesh readOff(std::string bytes, const std::filesystem::path& file);
Mesh readGltf(std::string bytes, const std::filesystem::path& file);

}  // namespace weft::formats
