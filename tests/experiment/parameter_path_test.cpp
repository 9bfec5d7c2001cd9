#include "core/experiment/parameter_path.hpp"

#include "core/experiment/json_text.hpp"
#include "tests/experiment/test_support.hpp"
#include "tests/experiment/toy_kind.hpp"

namespace weft::toy {
namespace {

using testing::HasSubstr;

const std::vector<Parameter> kDeclared = toyKind().description.parameters;

std::string after(const std::string& before, const std::string& path, const std::string& text) {
    Json given = parseJson(before);
    setParameter(kDeclared, given, path, readSetting(kDeclared, path, text));
    return given.dump();
}

TEST(SetParameter, MakesWhatIsMissingAndAppends) {
    EXPECT_EQ(after("{}", "bodies.0.material.density", "2e-5"),
              R"({"bodies":[{"material":{"density":2e-05}}]})");
    EXPECT_EQ(after(R"({"bodies":[{}]})", "bodies.1", R"({"mesh":"a"})"), R"({"bodies":[{},{"mesh":"a"}]})");
    EXPECT_EQ(after("{}", "bodies.0.pins.0.vertices.0", "7"), R"({"bodies":[{"pins":[{"vertices":[7]}]}]})");
}

TEST(SetParameter, KeepsAPreset) {
    const std::string denim = R"({"bodies":[{"material":"denim"}]})";
    EXPECT_EQ(after(denim, "bodies.0.material.density", "1"),
              R"({"bodies":[{"material":{"preset":"denim","density":1}}]})");
    EXPECT_EQ(after(denim, "bodies.0.material.stretch.weft", "1"),
              R"({"bodies":[{"material":{"preset":"denim","stretch":[30,1]}}]})");
    EXPECT_EQ(after(R"({"bodies":[{"material":{"density":1}}]})", "bodies.0.material.preset", "silk"),
              R"({"bodies":[{"material":{"density":1,"preset":"silk"}}]})");
}

TEST(SetParameter, DropsOtherAlternatives) {
    EXPECT_EQ(after(R"({"bodies":[{"sheet":{},"pins":[]}]})", "bodies.0.mesh", "a.obj"),
              R"({"bodies":[{"pins":[],"mesh":"a.obj"}]})");
    EXPECT_EQ(after(R"({"bodies":[{"mesh":"a.obj"}]})", "bodies.0.sheet.cells", "3,4"),
              R"({"bodies":[{"sheet":{"cells":[3,4]}}]})");
}

TEST(SetParameter, KeepsTheOtherComponents) {
    EXPECT_EQ(after("{}", "gravity.x", "3"), R"({"gravity":[3,0,-10]})");
    EXPECT_EQ(after("{}", "bodies.0.material.stretch.0", "3"),
              R"({"bodies":[{"material":{"stretch":[3,10]}}]})");
    EXPECT_EQ(after(R"({"bodies":[{"pins":[{"box":[[0,0,0],[1,1,1]]}]}]})", "bodies.0.pins.0.box.1.2", "5"),
              R"({"bodies":[{"pins":[{"box":[[0,0,0],[1,1,5]]}]}]})");
}

TEST(SetParameter, RemovesForNull) {
    EXPECT_EQ(after(R"({"air":{},"seed":1})", "air", "null"), R"({"seed":1})");
    EXPECT_EQ(after(R"({"bodies":[{"mesh":"a"},{"mesh":"b"}]})", "bodies.0", "null"),
              R"({"bodies":[{"mesh":"b"}]})");
}

TEST(SetParameter, RefusesABadPathAndChangesNothing) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"bodies.2.mesh", "an index from 0 to 1"},
        {"bodies.mesh", "an index from 0 to 1"},
        {"bodies.-1", "an index from 0 to 1"},
        {"bodies.1.matrial.density", R"(did you mean "material"?)"},
        {"gravity.3", "only the components x, y, z"},
        {"gravity.0.0", "no such part"},
        {"duration.0", "has no parts"},
        {"air.", "unknown parameter"},
        {"", "needs a parameter's name"},
    };
    for (const auto& bad : cases) {
        Json given = parseJson(R"({"bodies":[{}]})");
        EXPECT_THAT(refusalOf([&] { setParameter(kDeclared, given, bad.first, 1); }), HasSubstr(bad.second));
        EXPECT_EQ(given.dump(), R"({"bodies":[{}]})");
    }
}

TEST(ReadSetting, GoesByTheDeclaration) {
    const auto read = [](const char* path, const char* text) {
        return readSetting(kDeclared, path, text).dump();
    };
    EXPECT_EQ(read("bodies.0.mesh", "123"), R"("123")");
    EXPECT_EQ(read("bodies.0.mesh", "[old] skirt.obj"), R"("[old] skirt.obj")");
    EXPECT_EQ(read("bodies.0.material", "denim"), R"("denim")");
    EXPECT_EQ(read("bodies.0.material.stretch", "5"), "5");
    EXPECT_EQ(read("bodies.0.pins.0.vertices", "5"), "[5]");
    EXPECT_EQ(read("bodies.0.pins.0.vertices", "0,255"), "[0,255]");
    EXPECT_EQ(read("seed", "2,000"), R"("2,000")");
    EXPECT_THAT(refusalOf([&] { read("air", "{density: 1}"); }), HasSubstr("not valid JSON"));
}

TEST(DottedPath, FindsValuesAndDeclarations) {
    const Json given = parseJson(R"({"bodies": [{"material": {"stretch": [1, 2]}}]})");
    EXPECT_EQ(valueAt(given, ""), &given);
    EXPECT_EQ(valueAt(given, "bodies.0.material.stretch.1")->dump(), "2");
    EXPECT_TRUE(valueAt(given, "bodies.1") == nullptr);
    EXPECT_TRUE(valueAt(given, "bodies.0.mesh.x") == nullptr);
    EXPECT_EQ(declarationAt(kDeclared, "bodies.9.material.density")->unit, "kg/m²");
    EXPECT_EQ(declarationAt(kDeclared, "bodies.9")->name, "bodies");
    EXPECT_TRUE(declarationAt(kDeclared, "bodies.material") == nullptr);
}

}  // namespace
}  // namespace weft::toy
