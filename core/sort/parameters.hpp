#pragma once

#include "core/experiment/kind.hpp"
#include "core/sort/comparison.hpp"
#include "core/sort/key_source.hpp"

namespace weft::sort {

std::vector<Parameter> sortParameters();
std::vector<Example> sortExamples();

/// What resolved parameters ask for.
struct Setup {
    std::optional<KeyFile> input;
    Recipe recipe;  ///< with an input, its type does not apply
    Algorithm algorithm = Algorithm::Auto;
    std::string extension;  ///< of the files to write; empty for none
    std::size_t viewKeys = 0;
    std::size_t viewWays = 0;
    std::optional<Comparison> comparison;
};

Setup readSetup(const Json& parameters);

}  // namespace weft::sort
