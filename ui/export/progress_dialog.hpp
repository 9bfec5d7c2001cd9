#pragma once

#include <QProgressDialog>

#include "ui/export/exporter.hpp"

namespace weft::ui {

class Session;

/// Follows an export in the window. It appears only if that takes a while.
class ProgressDialog final : public QProgressDialog, public ExportAudience {
public:
    ProgressDialog(Session& session, QWidget& window);

    void begin(const std::string& step) override;
    bool progress(double fraction) override;
    void wrote(const Files& files) override;
    void log(const Diagnostic& diagnostic) override;

    /// Logs what was written, and shows what went wrong.
    void conclude(const QString& folder);

private:
    Session& session_;
    QLabel* label_;
    QProgressBar* bar_;
    std::vector<Files> written_;
    QStringList problems_;
};

}  // namespace weft::ui
