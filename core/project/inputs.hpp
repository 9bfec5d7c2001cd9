#pragma once

#include <filesystem>
#include <memory>

#include "core/experiment/parameter.hpp"
#include "core/project/project.hpp"

// How the files that an experiment reads travel with a project.

namespace weft {

struct InputFile {
    std::string name;  ///< relative, with "/": what the captured parameters call it
    std::string sha256;
    std::uint64_t size = 0;  ///< bytes
};

struct Captured {
    Json parameters;                       ///< with files named as in `inputs`
    std::shared_ptr<const Inputs> inputs;  ///< null if there are no files
    std::vector<std::string> warnings;     ///< about files that are missing or too large, and stay outside
};

/// Remembers what was captured from each path, in case the file is gone next time. For one thread at a time.
class InputMemory;
std::shared_ptr<InputMemory> makeInputMemory();

/// Takes in each file that the parameters name, and those that belong with it. The parameters may be given
/// or resolved, and need not be valid; the same files get the same names either way. Contents that the
/// process holds already are shared. Reads the files, so a window calls it on another thread.
/// A file in an `unpackedFolder` of `held` is taken from there, whether or not it is on the disk.
Captured capture(const std::vector<Parameter>& declared, const Experiment& experiment,
                 const std::shared_ptr<const Inputs>& held = nullptr, InputMemory* memory = nullptr);

/// Empty for null.
std::vector<InputFile> filesOf(const std::shared_ptr<const Inputs>& inputs);

/// The folder under `cache` that belongs to these inputs. Touches no file.
std::filesystem::path unpackedFolder(const std::shared_ptr<const Inputs>& inputs,
                                     const std::filesystem::path& cache);

/// Fills that folder, unless it is whole already, and writes nowhere else. Does nothing for null.
/// Throws BadInput for a damaged file, or RunFailure.
void unpack(const std::shared_ptr<const Inputs>& inputs, const std::filesystem::path& cache);

}  // namespace weft
