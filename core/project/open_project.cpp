#include "core/io/paths.hpp"
#include "core/project/inputs.hpp"
#include "core/project/portable_name.hpp"
#include "core/project/project_file.hpp"
#include "core/project/project_json.hpp"

namespace weft {

bool isProjectFile(const std::filesystem::path& file) {
    return store::lowerCase(utf8(file.extension())) == ".weft" || store::startsLikeProject(file);
}

Project openProject(const std::filesystem::path& file, const std::filesystem::path& cache) {
    Project project = store::readProject(file).project;
    for (ProjectExperiment& each : project.experiments) {
        each.experiment.base =
            each.inputs ? unpackedFolder(each.inputs, cache) : absolute(file).parent_path();
    }
    return project;
}

}  // namespace weft
