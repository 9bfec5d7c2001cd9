#include "ui/export/progress_dialog.hpp"

#include <fmt/core.h>

#include <QCoreApplication>
#include <QLabel>
#include <QProgressBar>
#include <QTimer>

#include "ui/common/dialogs.hpp"
#include "ui/common/text.hpp"
#include "ui/session/session.hpp"

namespace weft::ui {
namespace {

constexpr int kDelayMs = 400;
constexpr int kSteps = 1000;
constexpr int kWidth = 440;
constexpr int kLongestMessage = 1000;  // characters; the log has the rest

}  // namespace

ProgressDialog::ProgressDialog(Session& session, QWidget& window)
    : QProgressDialog(&window), session_(session), label_(new QLabel("Exporting")), bar_(new QProgressBar) {
    setWindowTitle("Export");
    setWindowModality(Qt::WindowModal);
    setMinimumWidth(kWidth);
    label_->setTextFormat(Qt::PlainText);
    label_->setWordWrap(true);
    label_->setMinimumHeight(2 * fontMetrics().lineSpacing());
    setLabel(label_);
    bar_->setRange(0, kSteps);
    setBar(bar_);
    QTimer::singleShot(kDelayMs, this, &QWidget::show);
}

void ProgressDialog::begin(const std::string& step) {
    label_->setText(toQt(step) + "…");
    QCoreApplication::processEvents();  // figures are drawn on this thread, one after the other
}

bool ProgressDialog::progress(double fraction) {
    bar_->setValue(qRound(fraction * kSteps));  // the dialog's own setValue would handle events in mid-step
    return !wasCanceled() && parentWidget()->isVisible();
}

void ProgressDialog::wrote(const Files& files) {
    written_.push_back(files);
}

void ProgressDialog::log(const Diagnostic& diagnostic) {
    session_.log(diagnostic);
    if (diagnostic.level != Level::Info) problems_ << toQt(diagnostic.message);
}

void ProgressDialog::conclude(const QString& folder) {
    hide();
    std::size_t count = 0;
    for (const Files& files : written_) count += files.size();
    if (count > 0) {
        const std::string what = written_.size() == 1
                                     ? describe(written_.front())
                                     : fmt::format("{} files to {}", count, folder.toStdString());
        log({Level::Info, "export", "Exported " + what, ""});
    }
    const QString message = problems_.join("\n\n");
    if (!message.isEmpty())
        showError(*parentWidget(), message.size() > kLongestMessage
                                       ? message.left(kLongestMessage) + "…\n\nThe log has the rest."
                                       : message);
}

}  // namespace weft::ui
