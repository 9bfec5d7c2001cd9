#include "core/cli/kind_arguments.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/experiment/parameter_path.hpp"
#include "core/experiment/parameter_text.hpp"
#include "core/io/errors.hpp"

namespace weft::cli {
namespace {

/// The dotted path that an option's name stands for; "frame-rate" is "frame_rate".
std::string pathFor(std::string name, const std::vector<Parameter>& declared,
                    const std::vector<OwnOption>& ownOptions) {
    const std::string written = name.substr(0, name.find('.'));
    std::replace(name.begin(), name.end(), '-', '_');
    if (findNamed(declared, name.substr(0, name.find('.'))) != nullptr) return name;
    std::vector<std::string> known = namesOf(declared);
    for (const OwnOption& option : ownOptions) known.push_back(option.name);
    throw BadInput(fmt::format("unknown option --{}; {}", written, suggestion(written, known)));
}

std::string valueOfBareOption(const std::string& path, const std::vector<Parameter>& declared) {
    const Parameter* parameter = declarationAt(declared, path);
    if (parameter == nullptr) throw BadInput(fmt::format("--{} needs a value", path));
    if (parameter->type == ParameterType::Boolean) return "true";
    throw BadInput(fmt::format("--{} needs a value: {}", path, allowedValues(*parameter)));
}

}  // namespace

std::vector<std::string> withParametersAsSettings(const std::vector<std::string>& arguments,
                                                  const std::vector<Parameter>& declared,
                                                  const std::vector<OwnOption>& ownOptions) {
    std::vector<std::string> rewritten;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const std::string& argument = arguments[i];
        if (!argument.starts_with("--")) {
            rewritten.push_back(argument);
            continue;
        }
        const std::size_t equals = argument.find('=');
        const bool holdsValue = equals != std::string::npos;
        const std::string name = argument.substr(0, equals).substr(2);
        const bool valueFollows =
            !holdsValue && i + 1 < arguments.size() && !arguments[i + 1].starts_with("--");
        if (const OwnOption* own = findNamed(ownOptions, name)) {
            if (own->takesValue && !holdsValue && !valueFollows) throw BadInput(argument + " needs a value");
            rewritten.push_back(argument);
            continue;
        }
        const std::string path = pathFor(name, declared, ownOptions);
        const std::string value = holdsValue     ? argument.substr(equals + 1)
                                  : valueFollows ? arguments[++i]
                                                 : valueOfBareOption(path, declared);
        rewritten.insert(rewritten.end(), {"--set", fmt::format("{}={}", path, value)});
    }
    return rewritten;
}

}  // namespace weft::cli
