#include <gmock/gmock.h>

#include <QScopeGuard>
#include <cmath>
#include <numbers>

#include "tests/io/scratch_folder.hpp"
#include "tests/ui/plots/application.hpp"
#include "tests/ui/programs.hpp"
#include "ui/common/text.hpp"
#include "ui/export/export_order.hpp"
#include "ui/export/interruptions.hpp"
#include "ui/export/offscreen_view.hpp"

namespace weft::ui::test {
namespace {

using testing::HasSubstr;

constexpr double kFarOut = 5000;  // m along x, where a float would be too coarse
constexpr double kDistance = 4;

/// An upright square of 1 m, pinned at its corners. With each frame it moves 0.1 m along x, and its speed
/// rises by 1.
Animation square(std::uint64_t last = 0) {
    Scene scene{.vertexCount = 4,
                .triangles = {{0, 1, 2}, {0, 2, 3}},
                .weldedTo = {0, 1, 2, 3},
                .parts = {{.vertexCount = 4, .triangleCount = 2}},
                .fields = {{"speed", "m/s"}},
                .frameRate = 25};
    return {std::make_shared<Scene>(std::move(scene)), 0, last, [](std::uint64_t index) {
                const double x = kFarOut + 0.1 * static_cast<double>(index);
                return Frame{
                    .index = index,
                    .positions = {{x - 0.5, 0, 0}, {x + 0.5, 0, 0}, {x + 0.5, 0, 1}, {x - 0.5, 0, 1}},
                    .fields = {std::vector<float>(4, static_cast<float>(index))},
                    .pinned = {0, 1, 2, 3}};
            }};
}

PictureSettings fromFront(QSize size, Background background = Background::White) {
    return {{.viewpoint = Viewpoint{{kFarOut, 0, 0.5}, kDistance, -90, 0, 1}}, size, background};
}

/// By a pinhole camera that sees 32° across `pixels`.
double pixelsPerMetre(int pixels) {
    return pixels / (2 * kDistance * std::tan(16 * std::numbers::pi / 180));
}

/// The first and the last pixel of reddish fabric along the middle row.
std::pair<int, int> fabricSpan(const QImage& image) {
    std::pair span(image.width(), 0);
    for (int x = 0; x < image.width(); ++x) {
        const QRgb pixel = image.pixel(x, image.height() / 2);
        if (qRed(pixel) > qBlue(pixel) + 40) span = {std::min(span.first, x), x};
    }
    return span;
}

int pixelsThatDiffer(const QImage& a, const QImage& b) {
    int count = 0;
    for (int y = 0; y < a.height(); ++y) {
        for (int x = 0; x < a.width(); ++x)
            count += std::abs(qGray(a.pixel(x, y)) - qGray(b.pixel(x, y))) > 3 ? 1 : 0;
    }
    return count;
}

/// Draws with no display, as --export does.
class Pictures : public WithApplication {
protected:
    static void SetUpTestSuite() {
        qunsetenv("DISPLAY");
        qputenv("MESA_SHADER_CACHE_DISABLE", "true");
    }

    QString write(const std::string& name, const PictureSettings& settings,
                  const Animation& animation = square(), const ExportProgress& progress = {}) {
        return fromPath(
            carryOut({.name = name, .view = toJson(settings)}, animation, folder / "", progress).at(0));
    }

    /// Decoded by ffmpeg.
    static QImage frameOf(const QString& video, int index) {
        return QImage::fromData(
            runProgram("ffmpeg", {"-i", "file:" + video, "-vf", QString("select=eq(n\\,%1)").arg(index),
                                  "-frames:v", "1", "-c:v", "png", "-f", "image2pipe", "-"})
                .out);
    }

    ScratchFolder folder;
};

TEST_F(Pictures, ShowTheClothWhereTheCameraSays) {
    const QImage image(write("a.png", fromFront({601, 400})));
    ASSERT_EQ(image.size(), QSize(601, 400));
    EXPECT_NEAR(fabricSpan(image).first, 300.5 - 0.5 * pixelsPerMetre(400), 1);
    EXPECT_NEAR(fabricSpan(image).second + 1, 300.5 + 0.5 * pixelsPerMetre(400), 1);
    EXPECT_EQ(image.pixelColor(2, 2), QColor(Qt::white));
    EXPECT_EQ(image.pixelColor(2, 397), QColor(Qt::white));
}

TEST_F(Pictures, CutNothingOffWhenNarrowerThanTheView) {
    const auto [first, last] = fabricSpan(QImage(write("a.png", fromFront({200, 800}))));
    EXPECT_NEAR(last + 1 - first, pixelsPerMetre(200), 2);
}

TEST_F(Pictures, MayBeWiderThanADriverAllows) {
    const QImage image(write("a.png", fromFront({17000, 60})));
    ASSERT_EQ(image.width(), 17000);
    EXPECT_NEAR(fabricSpan(image).first, 8500 - 0.5 * pixelsPerMetre(60), 1);
}

TEST_F(Pictures, HaveNoSeamsBetweenTiles) {
    const OffscreenGl gl;
    const PictureSettings settings{{.wireframe = true}, {500, 380}, Background::Light};
    const QImage whole = OffscreenView(gl, square(), settings).draw(0);
    const QImage tiled = OffscreenView(gl, square(), settings, 24).draw(0);
    EXPECT_GT(pixelsThatDiffer(whole, whole.mirrored()), 50'000);
    EXPECT_LT(pixelsThatDiffer(whole, tiled), 60);  // where rounding moves an edge across a sample
}

TEST_F(Pictures, AreTransparentWithSmoothEdgesOfTheClothsColour) {
    const QImage image(write("a.png", {{}, {300, 300}, Background::Transparent}));
    EXPECT_EQ(image.pixelColor(2, 2).alpha(), 0);
    EXPECT_EQ(image.pixelColor(150, 150).alpha(), 255);
    int softPixels = 0;
    for (int x = 120; x < 180; ++x) {
        int y = 0;
        while (y < 150 && image.pixelColor(x, y).alpha() == 0) ++y;
        const QColor edge = image.pixelColor(x, y);
        softPixels += edge.alpha() < 255 ? 1 : 0;
        EXPECT_NEAR(edge.red(), image.pixelColor(x, y + 3).red(), 12);
    }
    EXPECT_GT(softPixels, 20);
}

TEST_F(Pictures, HaveALegendThatGrowsWithThem) {
    const auto shareOfLegend = [&](int side) {
        PictureSettings settings = fromFront({side, side});
        settings.view.colouring = "speed";
        const QImage with(write("a.png", settings));
        settings.legend = false;
        return static_cast<double>(pixelsThatDiffer(with, QImage(write("a.png", settings)))) / side / side;
    };
    const double share = shareOfLegend(400);
    EXPECT_GT(share, 0.005);
    EXPECT_NEAR(shareOfLegend(1200) / share, 1, 0.25);
}

TEST_F(Pictures, RefuseASizePastTheLimit) {
    EXPECT_THAT(messageOf<BadInput>([&] { write("a.png", fromFront({100'000, 100})); }), HasSubstr("20000"));
    EXPECT_THAT(messageOf<BadInput>([&] { write("a.mp4", fromFront({9000, 100})); }), HasSubstr("8192"));
    EXPECT_EQ(folder.entries(), 0);
}

TEST_F(Pictures, MakeVideosThatFfmpegReadsBack) {
    for (const auto& [name, codec] :
         {std::pair("-y concat:%03d ü.mp4", "h264"), {"b.WEBM", "vp9"}, {"c.gif", "gif"}}) {
        const QString video = write(name, fromFront({321, 199}), square(5));
        EXPECT_EQ(describeVideo(video).toStdString(), codec + std::string(",322,200,25/1,6"));
        EXPECT_NEAR(fabricSpan(frameOf(video, 0)).first, 161 - 0.5 * pixelsPerMetre(200), 2) << name;
        EXPECT_NEAR(fabricSpan(frameOf(video, 5)).first, 161, 2) << name;
    }
    EXPECT_EQ(folder.entries(), 3);
}

TEST_F(Pictures, KeepOneColourScaleThroughAVideo) {
    PictureSettings settings = fromFront({320, 200});
    settings.view.colouring = "speed";
    const QString video = write("a.mp4", settings, square(5));
    for (const int index : {1, 2, 5})
        EXPECT_NEAR(frameOf(video, index).pixelColor(175, 100).hue(), theme::scaleColour(index / 5.0).hue(),
                    8)
            << index;
}

TEST_F(Pictures, LeaveTheOldVideoIfCancelledOrIfFfmpegFails) {
    folder.write("a.mp4", "old");
    EXPECT_THROW(
        write("a.mp4", fromFront({320, 200}), square(100'000), [](double done) { return done == 0; }),
        Cancelled);

    const ScratchFolder programs;
    const auto restore = qScopeGuard([path = qgetenv("PATH")] { qputenv("PATH", path); });
    qputenv("PATH", fromPath(programs / "").toLocal8Bit());
    const auto film = [&] { write("a.mp4", fromFront({320, 200}), square(5)); };
    EXPECT_THAT(messageOf<Unavailable>(film), HasSubstr("needs ffmpeg"));
    std::filesystem::permissions(programs.write("ffmpeg", "#!/bin/sh\necho Unknown encoder >&2\nexit 1\n"),
                                 std::filesystem::perms::owner_all);
    EXPECT_THAT(messageOf<RunFailure>(film), HasSubstr("Unknown encoder"));
    EXPECT_EQ(folder.read("a.mp4"), "old");
    EXPECT_EQ(folder.entries(), 1);
}

TEST(ViewSettings, IgnoreNonsense) {
    const Json usual = toJson(ViewSettings());
    for (const char* text :
         {"null", "7", "[1]", R"({"camera": 3, "colouring": 4, "wireframe": "yes"})",
          R"({"camera": {"target": [0, 0], "distance": 1, "azimuth": 0, "elevation": 0}})",
          R"({"camera": {"target": [0, 0, 1e300], "distance": 1, "azimuth": 0, "elevation": 0}})",
          R"({"camera": {"target": [0, 0, 0], "distance": 0, "azimuth": 0, "elevation": 0}})"}) {
        EXPECT_EQ(toJson(viewSettingsFrom(Json::parse(text))), usual) << text;
    }
}

}  // namespace
}  // namespace weft::ui::test
