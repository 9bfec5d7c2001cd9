#include <QApplication>
#include <QWheelEvent>
#include <cmath>

#include "tests/ui/workbench.hpp"
#include "ui/common/theme.hpp"
#include "ui/window/view_pane.hpp"

namespace weft::ui::test {

class ViewTest : public Workbench {
    Q_OBJECT

    static constexpr std::uint32_t kMiddle = 40;

    /// Leaves the sheet flat and still, on its first frame.
    void launchPaused(const QByteArray& experiment = kSheet) {
        launchAndPlay(experiment);
        trigger("play");
        const auto first = runner().recording();
        trigger("reset");
        EVENTUALLY(runner().recording() != first);
    }

    void drag(Qt::MouseButton button, QPoint from, QPoint to) const {
        QTest::mousePress(&viewport(), button, {}, from);
        QTest::mouseMove(&viewport(), to);
        QTest::mouseRelease(&viewport(), button, {}, to);
    }

    [[nodiscard]] QColor colourAt(QPoint pixel) const {
        return viewport().grabFramebuffer().pixelColor(pixel * viewport().devicePixelRatioF());
    }
    static bool isFabric(const QColor& colour) { return colour.red() > colour.blue() + 40; }
    [[nodiscard]] bool isPinned(std::uint32_t vertex) const {
        const std::vector<std::uint32_t> pinned = shown().pinned;
        return std::find(pinned.begin(), pinned.end(), vertex) != pinned.end();
    }

private slots:
    void drawsBothSidesOfTheClothItsPinsAndItsShadow() {
        launchPaused(QByteArray(kSheet).replace("[90, 0, 0]", R"([0, 0, 0], "translate": [900000, 0, 0])"));
        QVERIFY(isFabric(colourAt(pixelOf(kMiddle))));
        QVERIFY(!isFabric(colourAt({3, 3})));
        QVERIFY(colourAt(pixelOf(72)).lightness() > 220);

        const Picture& picture = viewport().picture();
        const QImage image = viewport().grabFramebuffer();
        const auto groundAt = [&](float x, float y) {
            const QVector3D middle = picture.surface.positions[kMiddle];
            const QVector3D point(middle.x() + x, middle.y() + y, picture.stage.low.z());
            return image.pixelColor(picture.camera.project(point).toPoint()).lightness();
        };
        QVERIFY(groundAt(0.55F, 0.45F) < 0.8 * groundAt(-0.45F, 0.45F));
        viewport().lookFrom(-90, -60);
        QVERIFY(isFabric(colourAt(pixelOf(kMiddle))));
    }

    void coloursByFieldAndLabelWithALegend() {
        launchPaused();
        choose("colourBy", "Speed");
        QCOMPARE(find<QWidget>("legend").accessibleName(), "Speed (m/s)");
        const float fraction = shown().fields[1][kMiddle] / viewport().picture().range.highest;
        QVERIFY(std::abs(colourAt(pixelOf(kMiddle)).hue() - theme::scaleColour(fraction).hue()) < 8);

        choose("colourBy", "Independent");
        QVERIFY(find<QWidget>("legend").accessibleName().startsWith("Independent"));
        const Picture& picture = viewport().picture();
        const QImage image = viewport().grabFramebuffer();
        for (std::size_t index = 0; index < picture.scene->triangles.size(); index += 5) {
            const auto [a, b, c] = picture.scene->triangles[index];
            const QColor expected = theme::classColour(picture.scene->labels[0].labels[index]);
            const QColor drawn = image.pixelColor((pixelOf(a) + pixelOf(b) + pixelOf(c)) / 3);
            QVERIFY(expected.saturation() == 0 || std::abs(drawn.hue() - expected.hue()) < 12);
        }
        trigger("wireframe");
        QVERIFY(viewport().grabFramebuffer() != image);
    }

    void switchesTheThemeEverywhereAndBack() {
        launchPaused();
        const auto lightnesses = [this] {
            const QImage image = window().grab().toImage();
            std::vector<int> found;
            for (const QWidget* pane :
                 {&find<QWidget>("toolbar"), &find<QWidget>("log"), static_cast<QWidget*>(&viewport())})
                found.push_back(
                    image.pixelColor(pane->mapTo(&window(), QPoint(pane->width() - 20, 4))).lightness());
            return found;
        };
        const auto iconLightness = [this] {
            return find<QAction>("play").icon().pixmap(24).toImage().pixelColor(8, 12).lightness();
        };
        trigger("lightTheme");
        QVERIFY(std::ranges::min(lightnesses()) > 180);
        QVERIFY(iconLightness() < 80);
        QCOMPARE(find<QWidget>("device").palette().windowText().color(),
                 theme::colours(theme::Mode::Light).dimText);
        trigger("lightTheme");
        QVERIFY(std::ranges::max(lightnesses()) < 110);
        QVERIFY(iconLightness() > 180);
    }

    void restoresASavedViewBeforeOrAfterItsScene() {
        const QByteArray farOut =
            QByteArray(kSheet).replace("[90, 0, 0]", R"([90, 0, 0], "translate": [9000, 0, 0])");
        const auto pane = [this] { return dynamic_cast<ViewPane*>(viewport().parentWidget()); };
        launchPaused(farOut);
        choose("colourBy", "Speed");
        trigger("wireframe");
        drag(Qt::RightButton, {30, 30}, {70, 50});
        viewport().lookFrom(-70, 10);
        const auto scene = viewport().picture().scene;
        const auto frame = viewport().picture().frame;
        const QPoint pin = pixelOf(72);
        const Json saved = pane()->saveView();
        QVERIFY(saved.at("colouring") == "speed");
        QVERIFY(std::abs(saved.at("camera").at("target").at(0).get<double>() - 9000) < 1);

        trigger("lookTop");
        trigger("fit");
        pane()->restoreView("nonsense");
        QVERIFY(!viewport().picture().wireframe);
        pane()->restoreView(saved);
        QVERIFY((pixelOf(72) - pin).manhattanLength() <= 1);

        session().model().replace({.view = saved});
        QVERIFY(!viewport().picture().frame);
        QVERIFY(pane()->saveView() == saved);
        viewport().setScene(scene);
        viewport().setFrame(frame);
        QVERIFY((pixelOf(72) - pin).manhattanLength() <= 1);
        QVERIFY(find<QAction>("wireframe").isChecked());
    }

    void drawsFramesAndMovesACollider() {
        launchPaused(QByteArray(kSheet).replace(R"("cloths")", R"("colliders": [
            {"box": {"centre": [0, -1, 0], "size": [0.3, 0.3, 0.3]}, "keys": [{"time": 0.5, "translate": [0.6, 0, 0]}]}], "cloths")"));
        QVERIFY(viewport().picture().stage.radius() > 0.9F);
        viewport().lookFrom(-90, 0);
        QVERIFY(!isFabric(colourAt(pixelOf(kMiddle))));
        trigger("seeThrough");
        QVERIFY(isFabric(colourAt(pixelOf(kMiddle))));
        trigger("seeThrough");
        trigger("play");
        EVENTUALLY(shown().time > 0.5);
        QVERIFY(isFabric(colourAt(pixelOf(kMiddle))));
    }

    void drawsAColliderThatDeforms() {
        writeFile("wall1.obj", "v -0.1 -0.2 -0.1\nv 0.1 -0.2 -0.1\nv 0 -0.2 -0.09\nf 1 2 3\n");
        writeFile("wall2.obj", "v -0.1 -0.2 -0.1\nv 0.1 -0.2 -0.1\nv 0 -0.2 0.3\nf 1 2 3\n");
        launchPaused(QByteArray(kSheet).replace(
            R"("cloths")",
            R"("colliders": [{"sequence": {"file": "wall1.obj", "frame_rate": 2}}], "cloths")"));
        viewport().lookFrom(-90, 0);
        QVERIFY(isFabric(colourAt(pixelOf(kMiddle))));
        trigger("play");
        EVENTUALLY(shown().time > 0.5);
        QVERIFY(!isFabric(colourAt(pixelOf(kMiddle))));
    }

    void showsTheCrossingsOfAnyFrameOfAFinishedRun() {
        // The level sheet falls past the upright one, and is halfway at frame 6.
        launch(R"({"kind": "cloth", "duration": 1, "frame_rate": 10, "self_contact": false, "cloths": [
            {"sheet": {"size": [1, 2], "vertices": [2, 2]}, "rotate": [90, 0, 0], "pins": [{"vertices": [0, 1, 2, 3]}]},
            {"sheet": {"size": [4, 4], "vertices": [2, 2]}, "translate": [1, -0.5, 2]}]})");
        EVENTUALLY(runner().state() == Runner::State::Done && shown().index == 10);
        choose("colourBy", "Crossings");
        EVENTUALLY(find<QWidget>("legend").accessibleName() == "Crossings: none in this frame");
        player().seek(6);
        EVENTUALLY(find<QWidget>("legend").accessibleName() == "Crossings: 3 in this frame");
        viewport().lookFrom(-90, 80);
        const auto isAlarming = [&](std::size_t triangle) {
            const auto [a, b, c] = viewport().picture().scene->triangles[triangle];
            const QColor colour = colourAt((2 * pixelOf(a) + 2 * pixelOf(b) + 3 * pixelOf(c)) / 7);
            return colour.red() > 3 * colour.green();
        };
        QVERIFY(isAlarming(2) != isAlarming(3));
    }

    void orbitsPansZoomsAndFits() {
        launchPaused();
        const Camera& camera = viewport().picture().camera;
        const QVector3D forward = camera.forward();
        drag(Qt::LeftButton, {5, 5}, {45, 15});
        QVERIFY(dot(camera.forward(), forward) < 0.99F);

        const QPoint before = pixelOf(kMiddle);
        drag(Qt::RightButton, before, before + QPoint(60, 0));
        QVERIFY(std::abs(pixelOf(kMiddle).x() - before.x() - 60) < 8);

        const int width = pixelOf(8).x() - pixelOf(0).x();
        QWheelEvent wheel(before, before, {}, {0, 480}, Qt::NoButton, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(&viewport(), &wheel);
        QVERIFY(pixelOf(8).x() - pixelOf(0).x() > 1.4 * width);

        trigger("fit");
        for (const std::uint32_t corner : {0, 8, 72, 80})
            QVERIFY(viewport().rect().contains(pixelOf(corner)));
        QVERIFY(!window().isWindowModified());
    }

    void aGrabbedVertexFollowsTheMouseUntilReleased() {
        launchPaused();
        viewport().lookFrom(-30, 0);
        const QPoint start = pixelOf(4);
        const QPoint target = start + QPoint(50, -50);
        QTest::mousePress(&viewport(), Qt::LeftButton, {}, start);
        QTest::mouseMove(&viewport(), target);
        QVERIFY(player().isPlaying());
        EVENTUALLY((pixelOf(4) - target).manhattanLength() < 8);
        QTest::mouseRelease(&viewport(), Qt::LeftButton, {}, target);
        EVENTUALLY((pixelOf(4) - start).manhattanLength() < 15);
        QVERIFY(!window().isWindowModified());
    }

    void aClickPinsAVertexOfItsOwnClothAndAnotherFreesIt() {
        launchPaused(QByteArray(kSheet).replace(
            R"([{"sheet")",
            R"([{"sheet": {"vertices": [2, 2]}, "translate": [0, 2, 0], "pins": [{"vertices": [0, 1, 2, 3]}]}, {"sheet")"));
        viewport().lookFrom(-90, 0);
        const auto run = runner().recording();
        const std::uint32_t vertex = 4 + 22;
        const Point place = shown().positions[vertex];
        QTest::mouseClick(&viewport(), Qt::LeftButton, {}, pixelOf(vertex));
        QCOMPARE(parameter("cloths.1.pins.0.vertices"), "[72, 80, 22]");

        type("gravity", "20", 1);
        trigger("play");
        EVENTUALLY(shown().positions[4][1] > 0.1);
        QVERIFY(isPinned(vertex));
        QVERIFY(std::abs(shown().positions[vertex][1] - place[1]) < 1e-5);

        QTest::mouseClick(&viewport(), Qt::LeftButton, {}, pixelOf(vertex));
        QCOMPARE(parameter("cloths.1.pins.0.vertices"), "[72, 80]");
        EVENTUALLY(!isPinned(vertex));
        QCOMPARE(runner().recording(), run);
    }
};

const bool kRegistered = registerSuite<ViewTest>("view");

}  // namespace weft::ui::test

#include "view_test.moc"
