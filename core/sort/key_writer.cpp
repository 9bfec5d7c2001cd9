#include "core/sort/key_writer.hpp"

#include <vector>

#include "core/data/npy.hpp"
#include "core/sort/key_text.hpp"
#include "core/sort/parallel.hpp"

namespace weft::sort {

void KeyWriter::write(std::uint64_t count, const std::function<std::uint64_t(std::size_t)>& keyAt,
                      const Progress& progress) {
    const bool isText = extension_ == ".txt";
    const std::size_t width = bitsOf(type_) / 8;
    if (extension_ == ".npy") file_.write(npyHeaderBytes("<" + npyCodeOf(type_), {count}));
    for (std::size_t done = 0; done < count; done += kBatch) {
        progress(static_cast<double>(done) / static_cast<double>(count));
        const std::size_t size = std::min<std::uint64_t>(kBatch, count - done);
        std::vector<std::string> blocks(blocksIn(size));
        forEachBlock(size, [&](std::size_t begin, std::size_t end) {
            std::string bytes;
            bytes.reserve((end - begin) * width);
            for (std::size_t index = begin; index < end; ++index) {
                const std::uint64_t key = keyAt(done + index);
                isText ? bytes.append(keyText(key, type_)).append("\n")
                       : bytes.append(reinterpret_cast<const char*>(&key), width);
            }
            blocks[begin / kBlock] = std::move(bytes);
        });
        for (const std::string& bytes : blocks) file_.write(bytes);
    }
}

}  // namespace weft::sort
