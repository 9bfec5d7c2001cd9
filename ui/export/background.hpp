#pragma once

#include "core/export/export_file.hpp"

namespace weft::ui {

/// Does `work` on another thread, and handles events until it ends. `progress` is called on this thread.
/// Throws what `work` throws.
void inBackground(const std::function<void(const ExportProgress&)>& work, const ExportProgress& progress);

/// Throws Cancelled if `progress` asks for that.
void report(const ExportProgress& progress, double fraction);

}  // namespace weft::ui
