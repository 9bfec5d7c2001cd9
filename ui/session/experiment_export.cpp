#include "ui/session/experiment_export.hpp"

#include "core/experiment/json_text.hpp"
#include "core/experiment/parameter_text.hpp"
#include "core/experiment/resolve.hpp"
#include "core/io/atomic_file.hpp"
#include "core/io/paths.hpp"
#include "core/project/inputs.hpp"
#include "ui/common/text.hpp"

namespace weft::ui {
namespace {

using std::filesystem::path;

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

void exportExperiment(const path& file, const KindDescription& kind, const ProjectExperiment& entry) {
    const Experiment& experiment = entry.experiment;
    resolve(kind.parameters, experiment.parameters, experiment.base);
    const path folder = absolute(file).parent_path();
    unpack(entry.inputs, folder);
    Json content{{"kind", kind.name}};
    if (experiment.parameters.is_object()) content.update(experiment.parameters);
    rebase(kind.parameters, content, entry.inputs ? unpackedFolder(entry.inputs, folder) : experiment.base,
           folder);
    writeFileAtomically(file, readableText(content, "") + '\n', Durability::Synced);
}

}  // namespace weft::ui
