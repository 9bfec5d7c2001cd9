#include <gmock/gmock.h>

#include "core/cloth/cloth_kind.hpp"
#include "core/cloth/setup.hpp"
#include "core/experiment/resolve.hpp"
#include "core/io/errors.hpp"

namespace weft::cloth {
namespace {

class Recorder : public RunContext {
public:
    void log(const Diagnostic& diagnostic) override {
        if (diagnostic.level != Level::Info) warnings += diagnostic.message;
    }
    void progress(double /*fraction*/) override {}
    void declareSeries(const Quantity& /*abscissa*/, const std::vector<Quantity>& series) override {
        seriesCount = series.size();
    }
    void sample(double /*abscissa*/, const std::vector<double>& values) override {
        EXPECT_EQ(values.size(), seriesCount);
    }
    [[nodiscard]] bool wantsFrames() const override { return true; }
    void declareScene(const Scene& /*scene*/) override {}
    void frame(const Frame& frame) override { times.push_back(frame.time); }
    Steering awaitTurn() override { return {}; }
    [[nodiscard]] bool stopRequested() const override { return false; }

    std::string warnings;
    std::size_t seriesCount = 0;
    std::vector<double> times;
};

Json run(const Json& given, Recorder& recorder) {
    const Kind kind = clothKind();
    return kind.run(resolve(kind.description.parameters, given, "."), Device(), recorder);
}

TEST(ClothKind, EveryExampleRunsWithoutAWarning) {
    for (Example example : clothKind().description.examples) {
        example.parameters["duration"] = 0.002;
        example.parameters["frame_rate"] = 1000;
        Recorder recorder;
        EXPECT_EQ(run(example.parameters, recorder)["frames"], 2) << example.name;
        EXPECT_THAT(recorder.times, testing::ElementsAre(0, 0.001, 0.002));
        EXPECT_EQ(recorder.warnings, "");
    }
}

TEST(ClothKind, ShearFollowsStretchUnlessAPresetGivesIt) {
    const Json given =
        Json::parse(R"({"cloths": [{"sheet": {}, "fabric": {"stretch": [400, 100], "poisson": 0.25}},
                                                  {"sheet": {}, "fabric": "denim"}]})");
    const auto cloths = readSetup(resolve(clothKind().description.parameters, given, ".")).cloths;
    EXPECT_DOUBLE_EQ(cloths[0].fabric.shear, 80);
    EXPECT_DOUBLE_EQ(cloths[1].fabric.shear, 53);
}

TEST(ClothKind, SurprisesAreWarnedOf) {
    const std::pair<const char*, const char*> surprises[] = {
        {R"({"duration": 0.4, "frame_rate": 1, "cloths": [{"sheet": {}}]})", "ends at 0 s"},
        {R"({"duration": 0, "cloths": [{"sheet": {}, "scale": 0.01}]})", "under a microsecond"},
        {R"({"duration": 0, "cloths": [{"sheet": {}}, {"sheet": {"size": [50, 50], "vertices": [2, 2]}}]})",
         "cloths.0: rounding"},
        {R"({"duration": 0, "cloths": [{"sheet": {}, "pins": [{"vertices": [0], "keys": [{"time": 1}]}, {"vertices": [0]}]}]})",
         "share vertices"},
    };
    for (const auto& [given, warning] : surprises) {
        Recorder recorder;
        run(Json::parse(given), recorder);
        EXPECT_THAT(recorder.warnings, testing::HasSubstr(warning));
    }
}

TEST(ClothKind, AFailedRunKeepsItsFrames) {
    Recorder recorder;
    EXPECT_THROW(run(Json::parse(R"({"cloths": [{"sheet": {"vertices": [3, 3]}, "pins": [{"vertices": [0]},
        {"vertices": [8], "keys": [{"time": 0.11}, {"time": 0.2, "translate": [1e6, 0, 0]}]}]}]})"),
                     recorder),
                 RunFailure);
    EXPECT_EQ(recorder.times.size(), 7U);
}

TEST(ClothKind, RefusalsNameTheirCause) {
    const std::pair<const char*, const char*> refusals[] = {
        {R"({"cloths": [{"sheet": {"vertices": [5000, 5000]}}]})", "cloths.0.sheet.vertices"},
        {R"({"cloths": [{"sheet": {"vertices": [2, 2]}, "pins": [{"vertices": [4]}]}]})",
         "cannot pin vertex 4"},
        {R"({"cloths": [{"sheet": {}, "pins": [{"box": [[2, 2, 2], [3, 3, 3]]}]}]})", "cloths.0.pins.0.box"},
        {R"({"cloths": [{"sheet": {}, "pins": [{"vertices": [0], "keys": [{"time": 2}, {"time": 1}]}]}]})",
         "keys"},
        {R"({"cloths": [{"sheet": {}}], "colliders": [{"plane": {"normal": [0, 0, 0]}}]})", "normal"},
        {R"({"cloths": [{"sheet": {}, "scale": 1e-4}]})", "steps"},
        {R"({"cloths": [{"sheet": {}, "scale": 1e-30}]})", "scale"},
        {R"({"cloths": [{"sheet": {}, "fabric": {"density": 1e-300}}]})", "density"},
        {R"({"cloths": [{"mesh": "absent.obj"}]})", "absent.obj"},
    };
    for (const auto& refusal : refusals) {
        Recorder recorder;
        EXPECT_THAT([&] { run(Json::parse(refusal.first), recorder); },
                    testing::ThrowsMessage<BadInput>(testing::HasSubstr(refusal.second)));
    }
}

}  // namespace
}  // namespace weft::cloth
