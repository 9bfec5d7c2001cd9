#include "ui/diagnostics/check_page.hpp"

#include <QCheckBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QProcess>
#include <QSpinBox>

#include "core/check/check.hpp"
#include "core/experiment/device.hpp"
#include "ui/common/dialogs.hpp"
#include "ui/common/text.hpp"
#include "ui/diagnostics/page_host.hpp"
#include "ui/diagnostics/widgets.hpp"

namespace weft::ui {
namespace {

constexpr int kLongestTimeLimit = 86'400;  // s

std::vector<std::string> wordsIn(const QLineEdit& field) {
    std::vector<std::string> words;
    for (const QString& word : QProcess::splitCommand(field.text())) words.push_back(word.toStdString());
    return words;
}

/// As a file manager's Copy as Path gives it, too.
QString pathIn(const QLineEdit& field) {
    QString path = field.text().trimmed();
    if (path.size() > 1 && path.startsWith('"') && path.endsWith('"')) path = path.mid(1).chopped(1);
    return path.startsWith("~/") ? QDir::homePath() + path.mid(1) : path;
}

void showFact(QLabel& line, const QString& text, bool isLack) {
    line.setText(text);
    theme::setTextColour(line, isLack ? &theme::Colours::warning : &theme::Colours::dimText);
}

void showTool(QLabel& line, const QString& name, const std::filesystem::path& path) {
    showFact(line,
             path.empty() ? name + " is missing. It comes with NVIDIA's CUDA Toolkit."
                          : name + " is in " + QDir::toNativeSeparators(fromPath(path.parent_path())),
             path.empty());
}

}  // namespace

CheckPage::CheckPage(PageHost& host) : host_(host), output_(new CheckOutput(host)) {
    QVBoxLayout& column = addSidePanel(*this, *output_);
    addForm(column);
    column.addSpacing(4);
    addButton(column, "startCheck", "Build, Run and Check", [this] { startCheck(); });
    addParagraph(column,
                 "This runs the program with your rights, in its own folder. Check only code that you trust.",
                 &theme::Colours::dimText);
    addHeading(column, "This machine");
    for (QLabel** line : {&compiler_, &sanitizer_, &gpu_}) *line = addParagraph(column, {});
    showMachine();
    showInvitation();
}

void CheckPage::setFile(const QString& file) {
    file_->setText(QDir::toNativeSeparators(file));
    showInvitation();
}

void CheckPage::showMachine() {
    const check::Machine machine = check::machineOf(host_.survey());
    showTool(*compiler_, "nvcc", machine.nvcc);
    showTool(*sanitizer_, "compute-sanitizer", machine.sanitizer);
    const bool noGpu = machine.architecture.empty();
    showFact(*gpu_,
             noGpu ? "No GPU, so a check ends after the build: " + toQt(machine.whyNoGpu)
                   : toQt(machine.gpu + " (" + machine.architecture + ')'),
             noGpu);
}

void CheckPage::addForm(QBoxLayout& column) {
    auto* form = new QFormLayout;
    column.addLayout(form);
    file_ = addTextField(*form, "checkFile", "Source", "A .cu file with a main function");
    file_->setPlaceholderText("program.cu");
    auto* browsing = new QHBoxLayout;
    addButton(*browsing, "chooseProgram", "Choose…", [this] { chooseFile(); });
    form->addRow(QString(), browsing);
    options_ =
        addTextField(*form, "checkOptions", "nvcc options",
                     "Further options, source files and libraries. Double quotes keep words together.");
    options_->setPlaceholderText("-O2 other.cu -lcublas");
    arguments_ = addTextField(*form, "checkArguments", "Arguments",
                              "What the program is started with. Double quotes keep words together.");
    timeLimit_ = new QSpinBox;
    timeLimit_->setObjectName("checkTimeLimit");
    timeLimit_->setRange(1, kLongestTimeLimit);
    timeLimit_->setSuffix(" s for each run");
    timeLimit_->setValue(qRound(check::Request().timeLimit));
    form->addRow("Time limit", timeLimit_);
    tools_.reserve(check::kTools.size());
    for (const std::string& tool : check::kTools) {
        auto* box = new QCheckBox(toQt(tool));
        box->setObjectName(toQt(tool));
        box->setChecked(true);
        form->addRow(tools_.empty() ? "Tools" : "", box);
        tools_.push_back(box);
    }
}

void CheckPage::chooseFile() {
    QFileDialog* dialog = makeOpenDialog(*this, "Choose a Program", {"CUDA source (*.cu)", "All files (*)"});
    connect(dialog, &QFileDialog::fileSelected, this, &CheckPage::setFile);
    dialog->open();
}

void CheckPage::showInvitation() {
    const QString name = QFileInfo(pathIn(*file_)).fileName();
    QBoxLayout& column = output_->startAfresh();
    addHeadline(column, name.isEmpty() ? "Check my program" : "Ready to check " + name);
    addParagraph(column, name.isEmpty() ? "Choose a .cu file, or drop one on this window."
                                        : "Nothing runs until you press Build, Run and Check.");
    addPoints(
        column, "What a check does",
        {"It builds the program with nvcc, and lists each kernel's registers and spills.",
         "It runs the program, and keeps what that prints.",
         "It runs it again under memcheck for bad addresses and failed launches, racecheck for races in "
         "shared memory, initcheck for memory that was never written, and synccheck for misused barriers.",
         "It names one cause and its remedy, also if the program checks no errors and only prints garbage."});
}

check::Request CheckPage::request() const {
    const QFileInfo source(pathIn(*file_));
    check::Request request{.source = toPath(source.absoluteFilePath()),
                           .folder = toPath(source.absolutePath()),
                           .nvccOptions = wordsIn(*options_),
                           .arguments = wordsIn(*arguments_),
                           .tools = {},
                           .timeLimit = static_cast<double>(timeLimit_->value())};
    for (const QCheckBox* box : tools_) {
        if (box->isChecked()) request.tools.push_back(box->objectName().toStdString());
    }
    return request;
}

void CheckPage::startCheck() {
    if (pathIn(*file_).isEmpty()) return chooseFile();
    showMachine();
    const check::Request asked = request();
    output_->start(fromPath(asked.source.filename()),
                   [asked, machine = check::machineOf(host_.survey())](const check::Observer& observer) {
                       return checkProgram(asked, machine, observer);
                   },
                   {.logFolder = fromPath(asked.folder)});
}

}  // namespace weft::ui
