#pragma once

#include <QWidget>
#include <functional>

#include "ui/diagnostics/source_finder.hpp"

class QBoxLayout;

namespace weft::check {
struct Observer;
struct Report;
}  // namespace weft::check

namespace weft::ui {

class PageHost;
class Sheet;
class TaskBar;

/// Runs a check on another thread, and shows its stages and then its report. Its end ends the check.
class CheckOutput : public QWidget {
public:
    using Job = std::function<check::Report(const check::Observer&)>;

    explicit CheckOutput(PageHost& host);

    /// `subject` names the program.
    void start(const QString& subject, Job job, const SourceFinder& sources);
    /// Ends the check, and gives an empty column for something else.
    QBoxLayout& startAfresh();

private:
    void showReport(const QString& subject, const check::Report& report, const SourceFinder& sources);

    PageHost& host_;
    TaskBar* task_;
    Sheet* sheet_;
};

}  // namespace weft::ui
