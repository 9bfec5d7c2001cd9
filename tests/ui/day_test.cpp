#include <QApplication>
#include <QProcess>

#include "core/data/csv.hpp"
#include "core/mesh/read_mesh.hpp"
#include "tests/ui/workbench.hpp"
#include "ui/common/text.hpp"

namespace weft::ui::test {

/// A researcher bends a strip of three stiffnesses, compares them with a measurement, exports for a paper,
/// and makes it all again on a machine that has only the project.
class DayTest : public Workbench {
    Q_OBJECT

    const QStringList variants_{"limp", "medium", "stiff"};

    /// 10 cm along x and 1 cm wide.
    static QByteArray stripMesh() {
        QString text;
        for (int i = 0; i <= 10; ++i) text += QString("v %1 0 0\nv %1 0.01 0\n").arg(0.01 * i);
        for (int i = 1; i < 20; i += 2)
            text += QString("f %1 %2 %3 %4\n").arg(i).arg(i + 2).arg(i + 3).arg(i + 1);
        return text.toUtf8();
    }

    /// Returns all that the program printed. It has no display, and a home of its own.
    [[nodiscard]] QString runElsewhere(const QString& program, const QStringList& arguments) const {
        QProcess process;
        process.setEnvironment(
            {"PATH=" + qEnvironmentVariable("PATH"), "HOME=" + pathOf("elsewhere"), "LANG=C.UTF-8"});
        process.setWorkingDirectory(pathOf("elsewhere"));
        process.setProcessChannelMode(QProcess::MergedChannels);
        process.start(program, arguments);
        process.waitForFinished(300'000);
        QString output = process.readAll();
        if (process.exitStatus() != QProcess::NormalExit || process.exitCode() != 0 ||
            process.error() != QProcess::UnknownError) {
            throw std::runtime_error((program + " failed: " + output).toStdString());
        }
        return output;
    }

    void setUpTheScene() {
        launchAndPlay({});
        drop(writeFile("strip.obj", stripMesh()));
        EVENTUALLY(shown().positions.size() == 22);
        trigger("stop");
        EVENTUALLY(!runner().isActive());
        click("colliders.0:remove");
        type("duration", "0.5");
        type("drag", "20");
        click("cloths.0.pins:add");
        type("cloths.0.pins.0.vertices", "0, 1, 2, 3");
        type("cloths.0.fabric.bending", "1e-4");
        EVENTUALLY(session().shownRun() != nullptr &&
                   session().shownRun()->record->given == session().document().experiment().parameters);
    }

    void runThreeVariants() {
        rename(toQt(session().shownRun()->name), variants_[0]);
        for (const auto& [bending, name] : {std::pair{"3e-4", variants_[1]}, {"1e-3", variants_[2]}}) {
            const std::size_t before = project().runs.size();
            type("cloths.0.fabric.bending", bending);
            awaitRuns(before + 1);
            rename(toQt(project().runs.back().name), name);
        }
    }

    void compareWithTheMeasurement() {
        pick(variants_);
        QVERIFY2(recordText().startsWith("Run | bending\nlimp | "), qPrintable(recordText()));
        triggerWithFile("importData",
                        writeFile("bench.csv",
                                  "\xEF\xBB\xBFRig 3, December\r\n\r\nTime (ms);Bending (µJ)\r\n"
                                  "100;1,5\r\n\r\n250;4,25\r\n500;5,5\r\n"));
        EVENTUALLY(project().plots.size() == 1);
        QCOMPARE(project().plots[0].traces.size(), 4U);
    }

    void exportForThePaper() {
        triggerWithFile("exportPlot", pathOf("bench.pdf"));
        EVENTUALLY(QFile::exists(pathOf("bench.pdf")));
        for (const QString& name : variants_) {
            pick({name});
            trigger("stepBack");  // a frame that the project does not hold
            const std::size_t before = project().exports.size();
            triggerWithFile("export", pathOf(name + ".ply"));
            EVENTUALLY(project().exports.size() > before);
        }
        pick(variants_);
        saveAs(pathOf("study.weft"));
    }

    void expectThePaperIn(const QString& folder) const {
        const QString figure = runElsewhere("pdftotext", {folder + "/figures/bench.pdf", "-"});
        QCOMPARE(figure, runElsewhere("pdftotext", {pathOf("bench.pdf"), "-"}));
        for (const QString& word : variants_ + QStringList{"bench", "Time (s)"}) {
            QVERIFY2(figure.normalized(QString::NormalizationForm_KC).contains(word), qPrintable(figure));
        }
        double lowerTip = -1;
        for (const QString& name : variants_) {
            const Mesh again = readMesh(toPath(pathOf("elsewhere/" + folder + "/exports/" + name + ".ply")));
            QCOMPARE(again.positions, readMesh(toPath(pathOf(name + ".ply"))).positions);
            const double tip = again.positions.back()[2] - again.positions.front()[2];
            QVERIFY(lowerTip < tip && tip < 0);  // the stiffer, the less it droops
            lowerTip = tip;
        }
    }

    [[nodiscard]] Table seriesIn(const QString& folder) const {
        return readCsv(toPath(pathOf("elsewhere/" + folder + "/series.csv"))).table;
    }

private slots:
    void aDaysWorkIsRemadeOnAnotherMachine() {
        for (const auto step : {&DayTest::setUpTheScene, &DayTest::runThreeVariants,
                                &DayTest::compareWithTheMeasurement, &DayTest::exportForThePaper}) {
            (this->*step)();
            if (QTest::currentTestFailed()) return;
        }
        QVERIFY(window().close());
        crash();
        QVERIFY(QFile::remove(pathOf("strip.obj")) && QFile::remove(pathOf("bench.csv")));
        QVERIFY(QDir(pathOf("cache")).removeRecursively() && QDir(pathOf({})).mkdir("elsewhere"));
        QVERIFY(QFile::rename(pathOf("study.weft"), pathOf("elsewhere/study.weft")));

        const QString programs = QApplication::applicationDirPath();
        const QStringList common{"study.weft", "--device", "cpu", "--export"};
        QVERIFY(runElsewhere(programs + "/weft-gui", common + QStringList{"stored"}).contains("bench.pdf"));
        expectThePaperIn("stored");
        QVERIFY(runElsewhere(programs + "/weft-gui", common + QStringList{"fresh", "--rerun"})
                    .contains("bench.pdf"));
        expectThePaperIn("fresh");

        QVERIFY(runElsewhere(programs + "/weft", {"run", "study.weft", "--device", "cpu", "--out", "rerun"})
                    .contains("strip"));
        QVERIFY(seriesIn("rerun/strip").columns.at(4).cells ==
                seriesIn("stored/runs/stiff").columns.at(4).cells);
    }
};

const bool kRegistered = registerSuite<DayTest>("day");

}  // namespace weft::ui::test

#include "day_test.moc"
