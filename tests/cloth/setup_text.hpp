#pragma once

#include <filesystem>
#include <string>

#include "core/cloth/parameters.hpp"
#include "core/cloth/setup.hpp"
#include "core/experiment/resolve.hpp"

namespace weft::cloth {

/// The setup of an experiment as a user writes it, with its files in `folder`.
inline Setup setupFrom(const std::string& json, const std::filesystem::path& folder = ".") {
    return readSetup(resolve(clothParameters(), Json::parse(json), folder));
}

}  // namespace weft::cloth
