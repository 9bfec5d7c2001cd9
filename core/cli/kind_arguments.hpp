#pragma once

#include <string>
#include <vector>

#include "core/experiment/parameter.hpp"

namespace weft::cli {

/// An option of the command itself, named without its dashes.
struct OwnOption {
    std::string name;
    bool takesValue = false;
};

/// Rewrites each "--NAME VALUE" that names a parameter as "--set NAME=VALUE". An option parser cannot list
/// these beforehand, because list indices make the dotted names endless. Throws BadInput for an unknown name.
std::vector<std::string> withParametersAsSettings(const std::vector<std::string>& arguments,
                                                  const std::vector<Parameter>& declared,
                                                  const std::vector<OwnOption>& ownOptions);

}  // namespace weft::cli
