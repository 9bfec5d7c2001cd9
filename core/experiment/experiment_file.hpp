#pragma once

#include <filesystem>
#include <string>

#include "core/experiment/json.hpp"

namespace weft {

struct Experiment {
    std::string kind;
    Json parameters = Json::object();  ///< as given, without "kind"
    std::filesystem::path base;        ///< the folder from which relative paths count
};

/// Reads JSON as editors save it: UTF-8 or UTF-16, any line ends, comments.
/// Throws BadInput, naming the file and, for bad syntax or a repeated name, the line.
Experiment readExperiment(const std::filesystem::path& file);

}  // namespace weft
