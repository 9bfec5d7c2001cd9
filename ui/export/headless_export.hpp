#pragma once

#include "ui/session/recompute.hpp"

namespace weft::ui {

/// Whether the command line has --export. If so, sees to it that Qt needs no display; so call it before the
/// application object exists.
bool prepareHeadlessExport(int argc, char** argv);

/// `weft-gui PROJECT --export FOLDER`: lists the files on stdout, says the rest on stderr, and returns the
/// exit status.
int exportHeadless(const QString& project, const QString& folder, bool rerun,
                   const RecomputeOptions& options);

}  // namespace weft::ui
