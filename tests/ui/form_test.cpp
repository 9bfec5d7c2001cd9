#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QToolButton>
#include <QWheelEvent>
#include <cmath>

#include "tests/ui/workbench.hpp"
#include "ui/form/field.hpp"

namespace weft::ui::test {

class FormTest : public Workbench {
    Q_OBJECT

    [[nodiscard]] QString textOf(const QString& path, int cell = 0) const {
        return find<QWidget>(path).findChildren<QLineEdit*>().at(cell)->text();
    }
    [[nodiscard]] QString problemOf(const QString& path) const {
        return dynamic_cast<Field&>(find<QWidget>(path)).problem();
    }

private slots:
    void gravityAppliesToTheRunningJob() {
        launchAndPlay();
        const auto run = runner().recording();
        type("gravity", "40", 1);
        QCOMPARE(parameter("gravity"), "[0, 40, -9.81]");
        EVENTUALLY(shown().positions[4][1] > 0.5);
        QCOMPARE(runner().recording(), run);
    }

    void fabricsComeFromPresetsAndApplyLive() {
        launchAndPlay();
        const auto run = runner().recording();
        choose("cloths.0.fabric.preset", "Denim");
        QCOMPARE(textOf("cloths.0.fabric.density"), parameter("cloths.0.fabric.density"));
        QVERIFY(textOf("cloths.0.fabric.stretch", 0) != textOf("cloths.0.fabric.stretch", 1));
        type("cloths.0.fabric.bending", "3e-5");
        QCOMPARE(textOf("cloths.0.fabric.bending"), "3e-5");
        type("cloths.0.fabric.stretch", "", 1);
        type("cloths.0.fabric.stretch", "5");
        QCOMPARE(parameter("cloths.0.fabric.stretch"), "[5, 5]");
        EVENTUALLY(shown().positions[4][2] < -0.6);
        QCOMPARE(runner().recording(), run);

        type("cloths.0.fabric.thickness", ".002");
        QCOMPARE(parameter("cloths.0.fabric.thickness"), "0.002");
        type("cloths.0.fabric.thickness", "0,003");
        QCOMPARE(parameter("cloths.0.fabric.thickness"), "0.003");
        type("cloths.0.fabric.thickness", "1,003");
        QVERIFY(problemOf("cloths.0.fabric.thickness").contains("comma"));
        type("cloths.0.fabric.thickness", "");
        QCOMPARE(parameter("cloths.0.fabric.thickness"), "");
    }

    void otherEditsRestartTheRunAndLeaveTheCamera() {
        launchAndPlay();
        viewport().lookFrom(10, 40);
        const QVector3D eye = viewport().picture().camera.eye();
        type("cloths.0.sheet.vertices", "12");
        EVENTUALLY(shown().positions.size() == 108);
        QCOMPARE(viewport().picture().camera.eye(), eye);
        QVERIFY(window().isWindowModified());
    }

    void anInvalidValueIsFlaggedKeptAndNotApplied() {
        launchAndPlay();
        const auto run = runner().recording();
        type("duration", "soon");
        type("drag", "-1");
        click("colliders:add");  // rebuilds the form
        QCOMPARE(textOf("duration"), "soon");
        QCOMPARE(textOf("drag"), "-1");
        QVERIFY(problemOf("duration").contains("number"));
        QVERIFY(!problemOf("drag").isEmpty());
        QVERIFY(find<QLabel>("notice").text().contains("duration"));
        trigger("reset");
        QCOMPARE(runner().state(), Runner::State::Running);
        QCOMPARE(runner().recording(), run);

        type("duration", "500");
        type("drag", "2");
        QCOMPARE(problemOf("duration"), "");
        EVENTUALLY(shown().shapes.size() == 1);
    }

    void aValueThatOnlyTheSolverRefusesIsFlaggedToo() {
        launchAndPlay();
        type("cloths.0.sheet.vertices", "3");  // pins 72 and 80 no longer exist
        EVENTUALLY(runner().state() == Runner::State::Failed);
        QVERIFY(!find<QLabel>("banner").text().isEmpty());
        QCOMPARE(shown().positions.size(), 81U);
        QVERIFY(problemOf("cloths.0.pins.0.vertices").contains("72"));
        type("cloths.0.pins.0.vertices", "24 26");
        EVENTUALLY(shown().positions.size() == 27);
    }

    void listsGrowChangeTypeAndShrink() {
        launchAndPlay();
        click("colliders:add");
        choose("colliders.0.type", "Sphere");
        type("colliders.0.sphere.centre", "2", 1);
        click("colliders.0.keys:add");
        type("colliders.0.keys.0.translate", "1", 2);
        EVENTUALLY(shown().shapes.size() == 1 && shown().shapes[0].position == (Point{0, 2, 1}));
        QCOMPARE(shown().shapes[0].kind, Shape::Kind::Sphere);

        QVERIFY(!find<QToolButton>("cloths.0:remove").isEnabled());
        click("cloths:add");
        type("cloths.1.sheet.vertices", "2");
        click("cloths.0:remove");
        click("colliders.0:remove");
        EVENTUALLY(shown().shapes.empty() && shown().positions.size() == 128);
    }

    void airComesBlowsAndGoesWithoutARestart() {
        launchAndPlay();
        const auto run = runner().recording();
        click("air:add");
        type("air.wind", "10", 1);
        EVENTUALLY(shown().positions[4][1] > 0.5);
        click("air:remove");
        EVENTUALLY(shown().positions[4][1] < 0.1);
        QCOMPARE(runner().recording(), run);
    }

    void crossingsJoinThePlotsWithoutARestart() {
        launchAndPlay();
        const auto run = runner().recording();
        find<QWidget>("count_crossings").findChild<QCheckBox*>()->click();
        const auto series = run->table(kSeriesTable);
        EVENTUALLY(series->columns.back().quantity.name == "crossings");
        const auto& crossings = std::get<NumberCells>(series->columns.back().cells);
        EVENTUALLY(crossings.back() == 0);
        QVERIFY(std::isnan(crossings.front()));
        QCOMPARE(crossings.size(), series->rowCount());
        QCOMPARE(runner().recording(), run);
    }

    void aNewSeamAndEachBuiltInColliderRunAsOffered() {
        launchAndPlay();
        click("colliders:add");
        type("colliders.0.translate", "-3", 2);
        for (const char* shape : {"Capsule", "Box", "Lathe"}) {
            const auto before = runner().recording();
            choose("colliders.0.type", shape);
            EVENTUALLY(runner().recording() != before && shown().bodies.size() == 1);
        }
        const auto unsewn = runner().recording();
        click("seams:add");
        EVENTUALLY(runner().recording() != unsewn);
        QCOMPARE(parameter("seams.0.to.side"), "\"right\"");
        choose("seams.0.to.side", "Top");
        QCOMPARE(find<QToolButton>("seams.0:fold").text(), "Seam 0: 0 left, 0 top");
    }

    void theWheelChangesNoValue() {
        launchAndPlay();
        auto* choices = find<QWidget>("cloths.0.type").findChild<QComboBox*>();
        QWheelEvent wheel({5, 5}, {5, 5}, {}, {0, -120}, Qt::NoButton, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(choices, &wheel);
        QVERIFY(!window().isWindowModified());
    }
};

const bool kRegistered = registerSuite<FormTest>("form");

}  // namespace weft::ui::test

#include "form_test.moc"
