#include "ui/diagnostics/check_output.hpp"

#include <QBoxLayout>

#include "core/check/check.hpp"
#include "core/diagnostics/report.hpp"
#include "ui/common/text.hpp"
#include "ui/diagnostics/diagnosis_view.hpp"
#include "ui/diagnostics/page_host.hpp"
#include "ui/diagnostics/task_bar.hpp"
#include "ui/diagnostics/widgets.hpp"

namespace weft::ui {
namespace {

/// Ample for a check to end the programs that it has started.
constexpr std::chrono::seconds kPatience{10};

QString stageText(const std::string& step) {
    if (step == "build") return "Building %1 with nvcc…";
    return step == "run" ? "Running %1…" : "Running %1 under " + toQt(step) + "…";
}

}  // namespace

CheckOutput::CheckOutput(PageHost& host) : host_(host), task_(new TaskBar(kPatience)), sheet_(new Sheet) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addWidget(task_);
    layout->addWidget(sheet_, 1);
    task_->failed = [this](const QString& reason) {
        addParagraph(startAfresh(), "The program was not checked: " + reason, &theme::Colours::error);
    };
}

void CheckOutput::start(const QString& subject, Job job, const SourceFinder& sources) {
    startAfresh();
    task_->start([this, subject, job = std::move(job), sources](TaskState& task) {
        const check::Observer observer{
            .progress = [&](const std::string& step,
                            double fraction) { task.tell(stageText(step).arg(subject), fraction); },
            .cancelled = [&] { return task.cancelled(); }};
        return [this, subject, report = job(observer), sources] { showReport(subject, report, sources); };
    });
}

QBoxLayout& CheckOutput::startAfresh() {
    task_->drop();
    return sheet_->startAfresh();
}

void CheckOutput::showReport(const QString& subject, const check::Report& report,
                             const SourceFinder& sources) {
    QBoxLayout& column = startAfresh();
    QBoxLayout& row = addRow(column);
    addCopyReportButton(row, diagnostics::withoutPersonalDetails(asText(report)));
    if (host_.offerToCalculator(report.diagnosis)) {
        addButton(row, "goToLaunch", "Calculate Its Launch", [this, diagnosis = report.diagnosis] {
            host_.offerToCalculator(diagnosis);  // it may have been filled from another since
            host_.turnTo(PageHost::Page::Launch);
        });
    }
    const bool ranHere = !report.recorded && !report.setting.empty();
    addParagraph(column, ranHere ? subject + "  ·  " + toQt(report.setting) : subject,
                 &theme::Colours::dimText);
    addCheckReport(column, report, {sources, {}});
}

}  // namespace weft::ui
