#include "core/export/gltf/container.hpp"

#include <fmt/core.h>

#include "core/export/animation_writer.hpp"
#include "core/io/errors.hpp"
#include "core/io/paths.hpp"

namespace weft::gltf {
namespace {

namespace fs = std::filesystem;

/// The file's header, and those of its two chunks.
constexpr std::uint64_t kGlbFraming = 12 + 8 + 8;

std::string word(std::uint64_t value) {
    return std::string(bytesOf(static_cast<std::uint32_t>(value)));
}

}  // namespace

Container::Container(const fs::path& file) : files_{file}, main_(file) {
    if (endingOf(file) == ".glb") return;
    const fs::path& buffer = files_.emplace_back(fs::path(file).replace_extension(".bin"));
    std::error_code absent;
    if (exists(buffer, absent) && !exists(file, absent)) {
        throw BadInput(fmt::format("the data of {} would replace {}; choose another name",
                                   utf8(file.filename()), utf8(buffer)));
    }
    buffer_.emplace(buffer);
    document_.bufferFile = utf8(buffer.filename());
}

void Container::leaveRoomForJson(std::uint64_t bytes) {
    jsonRoom_ = bytes;
    if (!buffer_) main_.write(std::string(kGlbFraming + bytes, ' '));
}

std::size_t Container::addBytes(std::string_view bytes, Array array) {
    array.offset = document_.bufferBytes;
    array.count = bytes.size() / (array.components * kComponentBytes);
    document_.bufferBytes += bytes.size();
    if (kGlbFraming + jsonRoom_ + document_.bufferBytes > kLargestFile) {
        throw BadInput("the animation passes glTF's limit of 4 GiB; export it as .pc2");
    }
    (buffer_ ? *buffer_ : main_).write(bytes);
    document_.arrays.push_back(std::move(array));
    return document_.arrays.size() - 1;
}

void Container::writeGlbHead(std::string json) {
    if (json.size() > jsonRoom_) throw RunFailure("the glTF has more frames than it was opened for");
    json.resize(jsonRoom_, ' ');
    main_.seek(0);
    main_.write("glTF" + word(2) + word(kGlbFraming + jsonRoom_ + document_.bufferBytes));
    main_.write(word(jsonRoom_) + "JSON" + json);
    main_.write(word(document_.bufferBytes) + "BIN" + '\0');
}

std::vector<fs::path> Container::finish(std::vector<Node> nodes, std::size_t times) {
    document_.nodes = std::move(nodes);
    document_.times = times;
    if (buffer_) {
        main_.write(jsonOf(document_));
        buffer_->commit();
    } else {
        writeGlbHead(jsonOf(document_));
    }
    main_.commit();
    return files_;
}

}  // namespace weft::gltf
