#pragma once

#include <tiny_gltf.h>

#include <filesystem>
#include <string>

namespace weft::formats {

/// Parses glTF or GLB and loads its buffers, but decodes no image. Throws FormatError.
tinygltf::Model loadGltfModel(std::string bytes, const std::filesystem::path& file);

}  // namespace weft::formats
