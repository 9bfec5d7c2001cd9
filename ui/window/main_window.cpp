#include "ui/window/main_window.hpp"

#include <QApplication>
#include <QBoxLayout>
#include <QCloseEvent>
#include <QDockWidget>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QStatusBar>
#include <QToolBar>

#include "ui/common/text.hpp"
#include "ui/docks/device_pane.hpp"
#include "ui/docks/log_pane.hpp"
#include "ui/docks/plot_pane.hpp"
#include "ui/form/parameter_form.hpp"
#include "ui/session/session.hpp"
#include "ui/viewport/viewport.hpp"
#include "ui/window/actions.hpp"
#include "ui/window/file_commands.hpp"
#include "ui/window/gallery.hpp"
#include "ui/window/status_readout.hpp"
#include "ui/window/theme_switch.hpp"
#include "ui/window/transport_bar.hpp"
#include "ui/window/view_pane.hpp"

namespace weft::ui {
namespace {

constexpr QSize kPreferredSize{1480, 920};

constexpr const char* kControlsHelp = R"(<table cellspacing="6">
<tr><td><b>Drag the cloth</b></td><td>pull it, while the run goes on</td></tr>
<tr><td><b>Click the cloth</b></td><td>pin a vertex, or free a pinned one</td></tr>
<tr><td><b>Drag beside it, or Ctrl-drag</b></td><td>orbit</td></tr>
<tr><td><b>Right, middle or Shift-drag</b></td><td>pan</td></tr>
<tr><td><b>Wheel</b></td><td>zoom towards the pointer</td></tr>
<tr><td><b>Drag the timeline or a plot</b></td><td>go back in time</td></tr>
<tr><td><b>Drop a file</b></td><td>open an experiment or a mesh</td></tr></table>)";

QString droppedFile(const QMimeData& data) {
    const QList<QUrl> urls = data.urls();
    return urls.size() == 1 ? urls.front().toLocalFile() : QString();
}

}  // namespace

MainWindow::MainWindow(Session& session, QString settingsFile)
    : session_(session), settingsFile_(std::move(settingsFile)) {
    setWindowIcon(makeIcon(Icon::Weft));
    setAcceptDrops(true);
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    QToolBar* toolBar = addToolBar("Toolbar");
    toolBar->setObjectName("toolbar");
    toolBar->setMovable(false);
    toolBar->setIconSize({20, 20});
    QMenu* fileMenu = menuBar()->addMenu("&File");
    QMenu* examplesMenu = menuBar()->addMenu("&Examples");
    QMenu* runMenu = menuBar()->addMenu("&Run");
    QMenu* viewMenu = menuBar()->addMenu("&View");
    fillHelp(*menuBar()->addMenu("&Help"));

    files_ = new FileCommands(session, *this, *fileMenu, *toolBar);
    fileMenu->addSeparator();
    addCommand(*fileMenu, {"quit", "&Quit", Qt::CTRL | Qt::Key_Q}, [this] { close(); });
    toolBar->addSeparator();
    addParameters();
    addDevices();
    addLog();
    addPlots();
    addCentre(*runMenu, *viewMenu, *toolBar);
    addLayoutActions(*viewMenu);
    restoreLayout();
    connectRefresher();

    connect(&session.runner(), &Runner::kindsArrived, this,
            [this, examplesMenu, toolBar] { addGallery(session_, *files_, *examplesMenu, *toolBar); });
    for (const auto signal : {&Document::replaced, &Document::edited, &Document::saved}) {
        connect(&session.document(), signal, this, &MainWindow::showTitle);
    }
    showTitle();
}

Viewport* MainWindow::viewport() const {
    return view_->viewport();
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(files_->mayDiscardChanges());
    if (!event->isAccepted() || settingsFile_.isEmpty()) return;
    QSettings settings(settingsFile_, QSettings::IniFormat);
    settings.setValue("window/geometry", saveGeometry());
    settings.setValue("window/layout", saveState());
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!droppedFile(*event->mimeData()).isEmpty()) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
    // Later, so that a question does not hold up the program that the file came from.
    QTimer::singleShot(0, this, [this, file = droppedFile(*event->mimeData())] { files_->open(file); });
}

QDockWidget* MainWindow::addDock(const QString& title, QWidget* content, Qt::DockWidgetArea area) {
    auto* dock = new QDockWidget(title, this);
    dock->setObjectName(title);
    dock->setFeatures(QDockWidget::DockWidgetClosable | QDockWidget::DockWidgetMovable);
    dock->setWidget(content);
    addDockWidget(area, dock);
    return dock;
}

void MainWindow::addParameters() {
    auto* form = new ParameterForm(session_.document());
    addDock("Parameters", form, Qt::LeftDockWidgetArea);
    connect(files_, &FileCommands::aboutToSave, form, &ParameterForm::commitTyping);
    connect(&session_.runner(), &Runner::stateChanged, form,
            [this, form] { form->showRunProblem(session_.runner().failure()); });
}

void MainWindow::addDevices() {
    auto* devices = new DevicePane(toQt(session_.runner().device()));
    addDock("Device", devices, Qt::RightDockWidgetArea);
    connect(&session_.runner(), &Runner::surveyArrived, devices, &DevicePane::showSurvey);
    connect(devices, &DevicePane::deviceChosen, &session_, &Session::chooseDevice);
}

void MainWindow::addLog() {
    auto* log = new LogPane;
    QDockWidget* dock = addDock("Log", log, Qt::RightDockWidgetArea);
    connect(&session_, &Session::logged, log, [log, dock](const Diagnostic& diagnostic) {
        log->add(diagnostic);
        if (diagnostic.level != Level::Error) return;
        dock->show();
        dock->raise();
    });
}

void MainWindow::addPlots() {
    plots_ = new PlotPane;
    addDock("Plots", plots_, Qt::BottomDockWidgetArea);
    Runner& runner = session_.runner();
    Player& player = session_.player();
    connect(&runner, &Runner::recordingReplaced, plots_,
            [this, &runner] { plots_->setRecording(runner.recording()); });
    connect(plots_, &PlotPane::timePicked, this, [&runner, &player](double time) {
        const auto recording = runner.recording();
        if (recording) player.seek(std::llround(std::max(time, 0.0) * recording->scene.frameRate));
    });
}

void MainWindow::addCentre(QMenu& runMenu, QMenu& viewMenu, QToolBar& toolBar) {
    view_ = new ViewPane(session_, viewMenu, toolBar);
    transport_ = new TransportBar(session_, runMenu);
    auto* centre = new QWidget;
    auto* layout = new QVBoxLayout(centre);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addWidget(view_, 1);
    layout->addWidget(transport_);
    setCentralWidget(centre);

    readout_ = new StatusReadout(session_);
    statusBar()->addPermanentWidget(readout_);
    statusBar()->setSizeGripEnabled(false);
    if (viewport() == nullptr) return;
    connect(viewport(), &Viewport::frameDrawn, readout_, &StatusReadout::noteFrameDrawn);
    viewport()->setFocus();
}

void MainWindow::addLayoutActions(QMenu& menu) {
    menu.addSeparator();
    for (QDockWidget* dock : findChildren<QDockWidget*>()) menu.addAction(dock->toggleViewAction());
    addCommand(menu, {"resetLayout", "Reset &Layout"}, [this] { restoreState(defaultLayout_); });
    addThemeSwitch(menu, settingsFile_);
}

void MainWindow::fillHelp(QMenu& menu) {
    addCommand(menu, {"controls", "&Mouse Controls", QKeySequence::HelpContents},
               [this] { QMessageBox::about(this, "Mouse Controls", kControlsHelp); });
    addCommand(menu, {"about", "&About Weft"}, [this] {
        QMessageBox::about(
            this, "About Weft",
            QString("<h3>Weft %1</h3><p>A scientific workbench for GPU experiments.</p><p>The source "
                    "is under the MIT licence. This program links QCustomPlot, and so falls under "
                    "the GPL, version 3.</p>")
                .arg(QApplication::applicationVersion()));
    });
}

void MainWindow::restoreLayout() {
    resize(kPreferredSize.boundedTo(screen()->availableSize()));
    defaultLayout_ = saveState();
    if (settingsFile_.isEmpty()) return;
    const QSettings settings(settingsFile_, QSettings::IniFormat);
    restoreGeometry(settings.value("window/geometry").toByteArray());
    restoreState(settings.value("window/layout").toByteArray());
}

void MainWindow::connectRefresher() {
    refresher_.eachTime = [this] {
        view_->showPlayhead();
        transport_->refresh();
    };
    refresher_.nowAndThen = [this] {
        plots_->refresh(session_.player().time());
        readout_->refresh();
    };
    const auto request = [this] { refresher_.request(viewport() != nullptr ? viewport()->restMs() : 0); };
    for (const auto signal : {&Runner::stateChanged, &Runner::recordingReplaced, &Runner::frameArrived}) {
        connect(&session_.runner(), signal, this, request);
    }
    connect(&session_.player(), &Player::moved, this, request);
    connect(&session_.player(), &Player::playingChanged, this, request);
}

void MainWindow::showTitle() {
    const Document& document = session_.document();
    setWindowTitle(document.isEmpty() ? "Weft[*]" : document.title() + "[*] – Weft");
    setWindowModified(document.isModified());
}

}  // namespace weft::ui
