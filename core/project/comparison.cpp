#include "core/project/comparison.hpp"

#include <fmt/core.h>

#include <map>

#include "core/experiment/parameter_text.hpp"
#include "core/project/held_inputs.hpp"

namespace weft {
namespace {

constexpr std::size_t kShownDigits = 8;

struct Setting {
    std::string text;
    std::string contents;  ///< of a file: a hash

    bool operator==(const Setting& other) const {
        return contents == other.contents && (!contents.empty() || text == other.text);
    }
};

Setting settingOf(const Json& value, const Inputs* inputs) {
    if (!value.is_string()) return {valueText(value)};
    const auto text = value.get<std::string>();
    const std::vector<store::HeldFile> group = inputs != nullptr && inputs->find(text) != nullptr
                                                   ? inputs->groupOf(text)
                                                   : std::vector<store::HeldFile>();
    if (group.empty()) return {text};
    return {text, group.size() == 1 ? group.front().sha256 : store::digestOf(group)};
}

/// The runs' values, path by path, in the order first met.
class Settings {
public:
    explicit Settings(const std::vector<const RunRecord*>& runs) : runs_(runs) {
        for (std::size_t run = 0; run < runs.size(); ++run) {
            add(run, "kind", runs[run]->kind);
            if (runs[run]->resolved.is_object()) add(run, "", runs[run]->resolved);
        }
    }

    [[nodiscard]] std::vector<Difference> differences() const {
        std::vector<Difference> found;
        for (const std::string& path : paths_) {
            const std::vector<Setting>& settings = settings_.at(path);
            if (std::equal(settings.begin() + 1, settings.end(), settings.begin())) continue;
            found.push_back({path});
            for (const Setting& setting : settings)
                found.back().values.push_back(textAmong(settings, setting));
        }
        return found;
    }

private:
    void add(std::size_t run, const std::string& path, const Json& value) {
        const bool isList = value.is_array() && (value.empty() || value.front().is_object());
        if (value.is_object() || isList) {
            for (const auto& item : value.items()) add(run, childPath(path, item.key()), item.value());
            return;
        }
        const auto [place, isNew] = settings_.try_emplace(path, runs_.size());
        if (isNew) paths_.push_back(path);
        place->second[run] = settingOf(value, runs_[run]->inputs.get());
    }

    /// Files of one name are told apart by their hashes.
    static std::string textAmong(const std::vector<Setting>& settings, const Setting& own) {
        const bool hasNamesake = std::any_of(settings.begin(), settings.end(), [&](const Setting& other) {
            return other.text == own.text && other.contents != own.contents;
        });
        if (!hasNamesake || own.contents.empty()) return own.text;
        return fmt::format("{} ({})", own.text, own.contents.substr(0, kShownDigits));
    }

    const std::vector<const RunRecord*>& runs_;
    std::vector<std::string> paths_;
    std::map<std::string, std::vector<Setting>> settings_;  ///< [path][run]
};

}  // namespace

std::vector<Difference> differences(const std::vector<const RunRecord*>& runs) {
    return Settings(runs).differences();
}

}  // namespace weft
