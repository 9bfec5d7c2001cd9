#include "ui/session/document.hpp"

#include <QFileInfo>
#include <algorithm>

#include "core/experiment/json_text.hpp"
#include "core/experiment/parameter_path.hpp"
#include "core/experiment/parameter_text.hpp"
#include "core/experiment/resolve.hpp"
#include "core/io/atomic_file.hpp"
#include "core/io/paths.hpp"
#include "ui/common/text.hpp"

namespace weft::ui {
namespace {

using std::filesystem::path;

/// Like `resolve`, but it checks nothing, and a group remembers its preset.
Json withDefaults(const std::vector<Parameter>& members, const std::vector<Preset>& presets, Json object) {
    if (object.is_string()) object = Json{{"preset", object}};
    if (!object.is_object()) object = Json::object();
    const Json presetName = object.value("preset", Json());
    const Preset* preset =
        presetName.is_string() ? findNamed(presets, presetName.get<std::string>()) : nullptr;

    for (const Parameter& member : members) {
        Json value = object.value(member.name, Json());
        if (value.is_null() && preset != nullptr) value = preset->values.value(member.name, Json());
        if (value.is_null() && member.presence != Presence::Defaulted) {
            object.erase(member.name);
            continue;
        }
        if (member.type == ParameterType::Group) {
            value = withDefaults(member.members, member.presets, value);
        } else if (value.is_null()) {
            value = member.initial;
        }
        if (member.type == ParameterType::List) {
            for (Json& entry : value) entry = withDefaults(member.members, {}, entry);
        }
        object[member.name] = std::move(value);
    }
    return object;
}

/// Rewrites file names that count from one folder so that they lead to the same files from another.
void rebase(const std::vector<Parameter>& members, Json& object, const path& from, const path& to) {
    for (const Parameter& member : members) {
        if (!object.contains(member.name)) continue;
        Json& value = object[member.name];
        if (member.type == ParameterType::File && value.is_string()) {
            const path file = absolute(from / pathFromUtf8(value.get<std::string>()));
            std::error_code error;
            const path near = relative(file, to, error);
            value = fromPath(near.empty() ? file : near).toStdString();
        } else if (member.type == ParameterType::Group) {
            rebase(member.members, value, from, to);
        } else if (member.type == ParameterType::List) {
            for (Json& entry : value) rebase(member.members, entry, from, to);
        }
    }
}

/// One member a line, with vectors kept on theirs.
std::string readableText(const Json& value, const std::string& indent) {
    const bool holdsObjects = value.is_array() && !value.empty() && value.front().is_object();
    if (value.empty() || !(value.is_object() || holdsObjects)) return valueText(value);
    const std::string deeper = indent + "  ";
    std::string text = holdsObjects ? "[" : "{";
    for (auto item = value.begin(); item != value.end(); ++item) {
        text += (item == value.begin() ? "\n" : ",\n") + deeper;
        if (!holdsObjects) text += jsonText(item.key()) + ": ";
        text += readableText(*item, deeper);
    }
    return text + '\n' + indent + (holdsObjects ? ']' : '}');
}

}  // namespace

void Document::replace(KindDescription kind, Experiment experiment, QString title, QString file) {
    kind_ = std::move(kind);
    experiment_ = std::move(experiment);
    saved_ = experiment_.parameters;
    title_ = std::move(title);
    file_ = std::move(file);
    check();
    emit replaced();
}

void Document::edit(const std::string& path, Json value) {
    setParameter(kind_.parameters, experiment_.parameters, path, std::move(value));
    check();
    emit edited();
}

void Document::save(const QString& file) {
    if (!resolved_) throw BadInput(problem_.toStdString());
    const QFileInfo target(file);
    Json content{{"kind", kind_.name}};
    if (experiment_.parameters.is_object()) content.update(experiment_.parameters);
    rebase(kind_.parameters, content, experiment_.base, toPath(target.absolutePath()));
    writeFileAtomically(toPath(file), readableText(content, "") + '\n', Durability::Synced);
    saved_ = experiment_.parameters;
    title_ = target.fileName();
    file_ = target.absoluteFilePath();
    emit saved();
}

void Document::check() {
    shown_ = withDefaults(kind_.parameters, {}, experiment_.parameters);
    try {
        resolved_.emplace(resolve(kind_.parameters, experiment_.parameters, experiment_.base));
        problem_.clear();
    } catch (const BadInput& error) {
        resolved_.reset();
        problem_ = toQt(error.what());
    }
}

}  // namespace weft::ui
