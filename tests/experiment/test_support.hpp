#pragma once

#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>
#include <random>
#include <string>

#include "core/io/errors.hpp"

namespace weft::toy {

/// The message of the BadInput that `action` throws, or "accepted".
template <class Action>
std::string refusalOf(Action action) {
    try {
        action();
    } catch (const BadInput& error) {
        return error.what();
    }
    return "accepted";
}

/// A new folder, with a space and an accent in its name, that is removed with all in it.
class Scratch {
public:
    Scratch() {
        do {
            path_ = std::filesystem::temp_directory_path() / u8"weft tést ";
            path_ += std::to_string(std::random_device()());
        } while (!create_directory(path_));
        path_ = canonical(path_);
    }
    ~Scratch() {
        std::error_code ignored;
        remove_all(path_, ignored);
    }
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

    std::filesystem::path write(const std::string& name, const std::string& bytes) {
        std::filesystem::path file = path_ / name;
        create_directories(file.parent_path());
        std::ofstream(file, std::ios::binary) << bytes;
        return file;
    }

private:
    std::filesystem::path path_;
};

}  // namespace weft::toy
