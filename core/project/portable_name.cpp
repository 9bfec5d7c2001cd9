#include "core/project/portable_name.hpp"

#include "core/data/unicode.hpp"

namespace weft::store {
namespace {

bool isWindowsDevice(const std::string& name) {
    const std::string stem = lowerCase(name.substr(0, name.find('.')));
    const bool isPort = stem.size() == 4 && (stem.starts_with("com") || stem.starts_with("lpt")) &&
                        stem[3] >= '1' && stem[3] <= '9';
    return isPort || stem == "con" || stem == "prn" || stem == "aux" || stem == "nul";
}

}  // namespace

std::string portableName(std::string_view name) {
    constexpr std::string_view kForbidden = R"(/\:*?"<>|)";
    std::string portable = validUtf8(name);
    for (char& letter : portable) {
        if (static_cast<unsigned char>(letter) < ' ' || kForbidden.find(letter) != std::string_view::npos)
            letter = '_';
    }
    if (portable.empty() || isWindowsDevice(portable)) portable.insert(0, "_");
    // Windows drops these at the end. This also disarms "." and "..".
    if (portable.back() == '.' || portable.back() == ' ') portable.back() = '_';
    return portable;
}

bool isPortablePath(std::string_view path) {
    while (true) {
        const std::string_view name = path.substr(0, path.find('/'));
        if (portableName(name) != name) return false;
        if (name.size() == path.size()) return true;
        path.remove_prefix(name.size() + 1);
    }
}

std::string lowerCase(std::string text) {
    for (char& letter : text) {
        if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
    }
    return text;
}

}  // namespace weft::store
