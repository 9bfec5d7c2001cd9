#include "ui/diagnostics/faults_page.hpp"

#include <QBoxLayout>
#include <QFileDialog>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>
#include <QTabWidget>

#include "core/check/gallery.hpp"
#include "core/experiment/device.hpp"
#include "ui/common/dialogs.hpp"
#include "ui/common/text.hpp"
#include "ui/diagnostics/check_output.hpp"
#include "ui/diagnostics/code_box.hpp"
#include "ui/diagnostics/page_host.hpp"
#include "ui/diagnostics/widgets.hpp"

namespace weft::ui {
namespace {

QStringList lacksOf(const check::Machine& machine) {
    QStringList lacks;
    if (machine.nvcc.empty()) lacks << "nvcc";
    if (machine.sanitizer.empty()) lacks << "compute-sanitizer";
    if (machine.architecture.empty()) lacks << "a GPU";
    return lacks;
}

}  // namespace

FaultsPage::FaultsPage(PageHost& host)
    : host_(host),
      views_(new QTabWidget),
      sources_(new Sheet(QWIDGETSIZE_MAX)),
      output_(new CheckOutput(host)),
      list_(new QListWidget) {
    views_->setDocumentMode(true);
    views_->addTab(sources_, "Story and Source");
    views_->addTab(output_, "Diagnosis");
    list_->setObjectName("faults");
    list_->setAccessibleName("Classic faults");
    list_->setFrameShape(QFrame::NoFrame);
    list_->setWordWrap(true);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setStyleSheet("QListView::item { padding: 6px; }");
    for (const check::ClassicFault& each : check::gallery()) list_->addItem(toQt(each.title));

    QVBoxLayout& column = addSidePanel(*this, *views_);
    column.addWidget(list_);
    runFaulty_ = addButton(column, "runFaulty", {}, [this] { run(fault().faulty); });
    runFixed_ = addButton(column, "runFixed", {}, [this] { run(fault().fixed); });
    addButton(column, "saveSources", "Save Both, to Try Changes…", [this] { saveSources(); });
    machine_ = addParagraph(column, {}, &theme::Colours::dimText);
    showMachine();
    connect(list_, &QListWidget::currentRowChanged, this, &FaultsPage::showFault);
    list_->setCurrentRow(0);
}

void FaultsPage::showMachine() {
    const check::Machine machine = check::machineOf(host_.survey());
    const QStringList lacks = lacksOf(machine);
    runFaulty_->setText(lacks.isEmpty() ? "Run the Faulty Program" : "Diagnose the Faulty Program's Log");
    runFixed_->setText(lacks.isEmpty() ? "Run the Fixed Twin" : "Diagnose the Fixed Twin's Log");
    machine_->setText(lacks.isEmpty()
                          ? "They are built here, and run on the " + toQt(machine.gpu) + '.'
                          : "This machine lacks " + QLocale(QLocale::English).createSeparatedList(lacks) +
                                ", so recorded logs stand in for real runs.");
}

const check::ClassicFault& FaultsPage::fault() const {
    return check::gallery().at(list_->currentRow());
}

void FaultsPage::showFault() {
    const check::ClassicFault& shown = fault();
    output_->startAfresh();
    views_->setCurrentWidget(sources_);
    views_->setTabEnabled(views_->indexOf(output_), false);
    QVBoxLayout& column = sources_->startAfresh();
    addHeadline(column, toQt(shown.title));
    addParagraph(column, toQt(shown.story));
    addHeading(column, "The fix");
    addParagraph(column, toQt(shown.fix));
    column.addSpacing(6);
    auto* names = new QHBoxLayout;
    names->addWidget(makeParagraph("Faulty: " + toQt(shown.faulty.fileName), &theme::Colours::error), 1);
    names->addWidget(makeParagraph("Fixed: " + toQt(shown.fixed.fileName), &theme::Colours::accent), 1);
    column.addLayout(names);
    auto* code =
        new CodeBox(sideBySide(linesOf(toQt(shown.faulty.source)), linesOf(toQt(shown.fixed.source))));
    code->setObjectName("twins");
    column.addWidget(code);
}

void FaultsPage::run(const check::Specimen& specimen) {
    const QString name = toQt(specimen.fileName);
    output_->start(name,
                   [specimen, machine = check::machineOf(host_.survey())](const check::Observer& observer) {
                       return checkSpecimen(specimen, machine, observer);
                   },
                   {.builtIn = SourceFile{name, linesOf(toQt(specimen.source))}});
    views_->setTabEnabled(views_->indexOf(output_), true);
    views_->setCurrentWidget(output_);
}

void FaultsPage::saveSources() {
    QFileDialog* dialog = makeFolderDialog(*this, "Save Both Programs");
    const auto save = [this, &saved = fault()](const QString& folder) {
        try {
            writeSource(saved.fixed, toPath(folder));
            host_.offerCheck(fromPath(writeSource(saved.faulty, toPath(folder))));
        } catch (const std::exception& error) {
            showError(*this, toQt(error.what()));
        }
    };
    connect(dialog, &QFileDialog::fileSelected, this, save, Qt::QueuedConnection);
    dialog->open();
}

}  // namespace weft::ui
