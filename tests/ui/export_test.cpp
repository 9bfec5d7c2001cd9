#include <QApplication>
#include <QDir>
#include <QFileDialog>
#include <QLineEdit>
#include <QMessageBox>
#include <QProgressDialog>
#include <QPushButton>
#include <QSpinBox>
#include <QTreeWidget>

#include "core/mesh/read_mesh.hpp"
#include "tests/ui/programs.hpp"
#include "tests/ui/workbench.hpp"
#include "ui/common/text.hpp"

namespace weft::ui::test {

class ExportTest : public Workbench {
    Q_OBJECT

    /// Of 13 frames.
    void launchAndFinish() {
        launch(kShortSheet);
        awaitRuns(1);
        EVENTUALLY(shown().index == 12);
    }
    /// Answers the dialog of a picture or a video.
    void draw(const QString& action, const QString& name, QSize size) const {
        trigger(action);
        find<QSpinBox>("pictureWidth").setValue(size.width());
        find<QSpinBox>("pictureHeight").setValue(size.height());
        find<QLineEdit>("fileNameEdit").setText(pathOf(name));
        static_cast<QDialog&>(find<QFileDialog>()).accept();
        QApplication::processEvents();
    }
    [[nodiscard]] QString folder(const QString& name) const {
        QDir().mkpath(pathOf(name));
        return pathOf(name);
    }
    [[nodiscard]] QByteArray read(const QString& name) const {
        QFile file(pathOf(name));
        if (!file.open(QIODevice::ReadOnly)) throw std::runtime_error("there is no " + name.toStdString());
        return file.readAll();
    }

private slots:
    void writesTheFrameOnShowAndRemembersItOnce() {
        launchAndFinish();
        triggerWithFile("export", pathOf("sheet.ply"));
        QVERIFY(QFile::remove(pathOf("sheet.ply")));
        player().seek(5);
        triggerWithFile("export", pathOf("sheet.ply"));
        const Point written = readMesh(toPath(pathOf("sheet.ply"))).positions.at(0);
        QVERIFY(std::abs(written[2] - player().frame()->positions[0][2]) < 1e-6);
        QCOMPARE(project().exports.size(), 1U);
        QCOMPARE(project().exports[0].frame, 5U);
        QCOMPARE(project().exports[0].run, project().runs.at(0).id);

        trigger("rememberedExports");
        find<QTreeWidget>("rememberedExports").selectAll();
        find<QPushButton>("forgetExport").click();
        QVERIFY(project().exports.empty());
        session().model().history().undo();
        QCOMPARE(find<QTreeWidget>("rememberedExports").topLevelItem(0)->text(0), "sheet.ply");
    }

    void writesFramesOfARunThatGoesOnButDoesNotRememberThem() {
        launchAndPlay();
        triggerWithFile("export", pathOf("now.stl"));
        triggerWithFile("exportAnimation", pathOf("so far.pc2"));
        triggerWithFile("exportTables", folder("tables"));
        QVERIFY(read("now.stl").size() > 128 * 50);
        QVERIFY(read("so far.pc2").startsWith("POINTCACHE2"));
        QCOMPARE(QDir(pathOf("tables")).entryList(QDir::Dirs | QDir::NoDotAndDotDot).size(), 1);
        QVERIFY(project().exports.empty());
        QVERIFY(logText().contains("not remembered"));
    }

    void refusesAnEndingOfAnotherCommand() {
        launchAndFinish();
        triggerWithFile("export", pathOf("<b>.png"));
        QVERIFY(find<QMessageBox>().text().contains("<b>.png: the name must end in one of .obj, .ply, .stl"));
        QVERIFY(!QFile::exists(pathOf("<b>.png")));
        QVERIFY(project().exports.empty());
    }

    void drawsThePictureThatIsOnScreen() {
        launchAndFinish();
        viewport().lookFrom(30, 50);
        draw("exportPicture", "view.png", 2 * viewport().size());
        const QImage image(pathOf("view.png"));
        QCOMPARE(image.size(), 2 * viewport().size());
        for (const std::uint32_t vertex : {10, 16, 40, 64, 70}) {
            const QColor colour = image.pixelColor(2 * pixelOf(vertex));
            QVERIFY(colour.red() > colour.blue() + 40);
        }
        QCOMPARE(image.pixelColor(0, 0), QColor(Qt::white));
    }

    void cancelsALongExport() {
        launchAndFinish();
        QTimer user;
        connect(&user, &QTimer::timeout, this, [this] {
            auto* dialog = window().findChild<QProgressDialog*>();
            if (dialog != nullptr && dialog->isVisible()) dialog->findChild<QPushButton*>()->click();
        });
        user.start(20);
        draw("exportVideo", "huge.webm", {8000, 8000});
        QVERIFY(logText().contains("cancelled"));
        QVERIFY(!QFile::exists(pathOf("huge.webm")));
        QVERIFY(project().exports.empty());
        QVERIFY(find<QAction>("exportVideo").isEnabled());
    }

    void recomputesFramesThatAreGone() {
        launchAndFinish();
        triggerWithFile("exportAnimation", pathOf("first.pc2"));
        draw("exportVideo", "film.mp4", {160, 120});
        QVERIFY(!logText().contains("Computing"));
        saveAs(pathOf("day.weft"));
        session().store().open(pathOf("day.weft"));
        EVENTUALLY(shown().index == 12);

        triggerWithFile("exportAll", folder("all"));
        QVERIFY(logText().contains("again, as its frames are not at hand"));
        QCOMPARE(read("all/exports/first.pc2"), read("first.pc2"));
        QCOMPARE(describeVideo(pathOf("all/exports/film.mp4")), "h264,160,120,60/1,13");
        QVERIFY(!QDir(pathOf("all/figures")).entryList({"*.pdf"}).isEmpty());
        QVERIFY(!session().store().isModified());

        writeFile("all/runs.csv", "mine");
        triggerWithFile("exportAll", pathOf("all"));
        QVERIFY(find<QMessageBox>().text().contains("already has figures, runs, exports"));
        find<QMessageBox>().reject();
        QApplication::processEvents();
        QCOMPARE(read("all/runs.csv"), "mine");
    }
};

const bool kRegistered = registerSuite<ExportTest>("export");

}  // namespace weft::ui::test

#include "export_test.moc"
