#pragma once

#include "core/project/project.hpp"

namespace weft::ui {

/// A row for each run: its record, the parameters that differ between the runs, and its summary.
/// `folders` names where the files of each go.
Table runTable(const Project& project, const std::vector<std::string>& folders);

}  // namespace weft::ui
