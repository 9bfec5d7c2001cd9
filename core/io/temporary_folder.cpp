#include "core/io/temporary_folder.hpp"

#include <random>
#include <string>

#include "core/io/errors.hpp"
#include "core/io/paths.hpp"

namespace weft {

namespace fs = std::filesystem;

TemporaryFolder::TemporaryFolder() {
    std::random_device random;
    std::error_code noFolder;  // then the working folder serves
    path_ = absolute(fs::temp_directory_path(noFolder) /
                     ("weft-" + std::to_string(random()) + std::to_string(random())));
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    if (created_) remove_all(path_, ignored);
}

void TemporaryFolder::create() {
    if (created_) return;
    std::error_code error;
    created_ = create_directory(path_, error);
    if (!created_) {
        throw RunFailure("cannot make the temporary folder " + utf8(path_) + ": " +
                         (error ? error.message() : "it exists"));
    }
    permissions(path_, fs::perms::owner_all, error);
}

}  // namespace weft
