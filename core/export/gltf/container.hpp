#pragma once

#include <filesystem>
#include <optional>

#include "core/data/bytes.hpp"
#include "core/export/gltf/document.hpp"
#include "core/io/atomic_file.hpp"

namespace weft::gltf {

/// One .glb, or a .gltf with a .bin beside it. Arrays go straight to the disk, and the document comes last.
class Container {
public:
    explicit Container(const std::filesystem::path& file);

    /// Before the first array: a .glb has its JSON in front.
    void leaveRoomForJson(std::uint64_t bytes);

    /// `Value` is a 32-bit number or an array of them. Returns the array's number.
    template <typename Value>
    std::size_t add(const std::vector<Value>& values, Array array) {
        array.components = array.use == Array::Use::Indices ? 1 : sizeof(Value) / kComponentBytes;
        return addBytes(bytesOf(values), std::move(array));
    }

    /// `times` is the array of them. Returns the files.
    std::vector<std::filesystem::path> finish(std::vector<Node> nodes, std::size_t times);

private:
    std::size_t addBytes(std::string_view bytes, Array array);
    void writeGlbHead(std::string json);

    std::vector<std::filesystem::path> files_;
    AtomicFile main_;
    std::optional<AtomicFile> buffer_;  ///< if it is a file of its own
    std::uint64_t jsonRoom_ = 0;
    Document document_;
};

}  // namespace weft::gltf
