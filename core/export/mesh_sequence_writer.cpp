#include <fmt/core.h>

#include <random>

#include "core/export/animation_writer.hpp"
#include "core/export/frame_files.hpp"
#include "core/export/frame_writer.hpp"
#include "core/io/errors.hpp"
#include "core/io/paths.hpp"

namespace weft {
namespace {

namespace fs = std::filesystem;

/// Gathers the frames in a hidden folder, so that an earlier sequence stays whole until this one is.
class MeshSequenceWriter final : public AnimationWriter {
public:
    MeshSequenceWriter(const fs::path& file, const Scene& scene)
        : writer_(frameFormatOf(endingOf(file)).value(), scene),
          final_{file.parent_path(), utf8(file.stem()) + "-", utf8(file.extension())},
          gathered_(final_) {
        std::error_code error;
        do {
            gathered_.folder = final_.folder / fmt::format(".weft-frames-{}", std::random_device()());
        } while (!create_directory(gathered_.folder, error) && !error);
        check(error, final_.at(0));
    }

    ~MeshSequenceWriter() override {
        std::error_code ignored;
        remove_all(gathered_.folder, ignored);
    }

    void add(const Frame& frame) override { writer_.write(gathered_.at(count_++), frame); }

    std::vector<fs::path> finish() override {
        std::vector<fs::path> files;
        std::error_code error;
        for (std::uint64_t number = 0; number < count_; ++number) {
            files.push_back(final_.at(number));
            if (is_directory(files.back(), error))
                check(make_error_code(std::errc::is_a_directory), files.back());
        }
        final_.removeFrom(count_);
        for (std::uint64_t number = 0; number < count_; ++number) {
            rename(gathered_.at(number), files[number], error);
            check(error, files[number]);
        }
        return files;
    }

private:
    static void check(const std::error_code& error, const fs::path& file) {
        if (error) throw RunFailure(fmt::format("cannot write {}: {}", utf8(file), error.message()));
    }

    FrameWriter writer_;
    FrameFiles final_;
    FrameFiles gathered_;
    std::uint64_t count_ = 0;
};

}  // namespace

std::unique_ptr<AnimationWriter> openMeshSequence(const fs::path& file, const Scene& scene) {
    return std::make_unique<MeshSequenceWriter>(file, scene);
}

}  // namespace weft
