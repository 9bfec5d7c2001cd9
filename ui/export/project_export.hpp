#pragma once

#include "ui/export/exporter.hpp"

namespace weft::ui {

inline constexpr const char* kFiguresFolder = "figures";
inline constexpr const char* kRunsFolder = "runs";  ///< the table of runs lies beside it, under the same name
inline constexpr const char* kDatasetsFolder = "datasets";
inline constexpr const char* kExportsFolder = "exports";

/// Writes all of a project's figures, tables, last frames and remembered exports into `folder`, as
/// docs/exports.md lays out. With `rerun`, each run is first computed afresh. Throws Cancelled.
void exportProject(Project project, const std::filesystem::path& folder, bool rerun, Exporter& exporter);

}  // namespace weft::ui
