#include "core/cloth/examples.hpp"

#include <cmath>
#include <numbers>

// Pins are boxes and seams are sides, never vertex numbers, so that each example works at any resolution.

namespace weft::cloth {
namespace {

/// An example whose sheets the workbench may make up to `mostRefinement` times as fine.
Example refinable(const char* name, const char* help, double mostRefinement, Json parameters) {
    std::vector<std::string> grids;
    grids.reserve(parameters["cloths"].size());
    for (std::size_t cloth = 0; cloth < parameters["cloths"].size(); ++cloth) {
        grids.push_back("cloths." + std::to_string(cloth) + ".sheet.vertices");
    }
    return {name, help, std::move(parameters), std::move(grids), mostRefinement};
}

Example drape() {
    return refinable("drape", "A sheet falls over a ball", 6.4, Json::parse(R"({
        "duration": 30, "drag": 1,
        "cloths": [{"sheet": {"size": [1, 1], "vertices": [40, 40]}, "translate": [0, 0, 0.6], "fabric": "cotton"}],
        "colliders": [{"plane": {}}, {"sphere": {"centre": [0, 0, 0.25], "radius": 0.25}, "friction": 0.5}]})"));
}

Example flag() {
    return refinable("flag", "A flag on a pole, in a wind that can be changed as it flies", 4,
                     Json::parse(R"({
        "duration": 60, "air": {"wind": [6, 1, 0]},
        "cloths": [{"sheet": {"size": [0.9, 0.6], "vertices": [42, 28]}, "rotate": [90, 0, 0], "translate": [0.47, 0, 1.1],
                    "fabric": {"density": 0.1, "stretch": 400, "bending": 3e-6},
                    "pins": [{"box": [[0, -1, 0], [0.0201, 1, 2]]}]}],
        "colliders": [{"plane": {}}, {"capsule": {"from": [0, 0, 0], "to": [0, 0, 1.43], "radius": 0.012}}]})"));
}

Example twist() {
    return refinable("twist", "A strip of jersey is wrung by two turns, and let out again", 4,
                     Json::parse(R"({
        "duration": 10, "drag": 2,
        "cloths": [{"sheet": {"size": [1, 0.3], "vertices": [48, 15]}, "rotate": [90, 0, 0], "translate": [0, 0, 0.4],
                    "fabric": {"density": 0.2, "stretch": 100, "bending": 1e-5},
                    "pins": [{"box": [[-1, -1, 0], [-0.4999, 1, 1]]},
                             {"box": [[0.4999, -1, 0], [1, 1, 1]],
                              "keys": [{"time": 4, "translate": [-0.15, 0, 0], "rotate": [720, 0, 0]},
                                       {"time": 5, "translate": [-0.15, 0, 0], "rotate": [720, 0, 0]},
                                       {"time": 9}]}]}],
        "colliders": [{"plane": {}}]})"));
}

Example pile() {
    return refinable("pile", "A long sheet lands on its edge and piles up in folds", 6, Json::parse(R"({
        "duration": 4, "drag": 8,
        "cloths": [{"sheet": {"size": [0.5, 1.2], "vertices": [18, 44]}, "rotate": [88, 0, 0], "translate": [0, 0, 0.62],
                    "fabric": {"density": 0.2, "stretch": 500, "bending": 3e-5}}],
        "colliders": [{"plane": {}, "friction": 0.6}]})"));
}

Example tablecloth() {
    return refinable("tablecloth", "A cloth settles through the air onto a table", 4, Json::parse(R"({
        "duration": 10, "drag": 1, "air": {},
        "cloths": [{"sheet": {"size": [1.3, 1], "vertices": [48, 37]}, "translate": [0, 0, 0.75], "fabric": "cotton"}],
        "colliders": [{"plane": {}}, {"box": {"centre": [0, 0, 0.58], "size": [0.8, 0.5, 0.04]}, "friction": 0.5},
                      {"box": {"centre": [-0.33, -0.18, 0.28], "size": [0.05, 0.05, 0.56]}},
                      {"box": {"centre": [0.33, -0.18, 0.28], "size": [0.05, 0.05, 0.56]}},
                      {"box": {"centre": [-0.33, 0.18, 0.28], "size": [0.05, 0.05, 0.56]}},
                      {"box": {"centre": [0.33, 0.18, 0.28], "size": [0.05, 0.05, 0.56]}}]})"));
}

/// A flat panel that leans against the waist, turned about the mannequin's axis.
Json skirtPanel(int degrees) {
    constexpr double kOutwards = 0.326;  // m from the axis to its middle
    const double angle = degrees * std::numbers::pi / 180;
    const auto toMillimetre = [](double metres) {
        return static_cast<double>(std::lround(1000 * metres)) / 1000;
    };
    Json panel = Json::parse(R"({"sheet": {"size": [0.4, 0.55], "vertices": [7, 16], "taper": 0.3},
                                 "fabric": {"density": 0.15, "stretch": 500, "bending": 5e-6}})");
    panel["rotate"] = {40, 0, degrees};
    panel["translate"] = {toMillimetre(kOutwards * std::sin(angle)),
                          toMillimetre(-kOutwards * std::cos(angle)), 0.873};
    return panel;
}

Example skirt() {
    constexpr int kPanels = 6;
    Json parameters = Json::parse(R"({
        "duration": 7, "drag": 0.5, "air": {}, "cloths": [], "seams": [],
        "colliders": [
            {"plane": {}},
            {"lathe": {"smooth": true, "depth": 0.78, "profile": [
                {"radius": 0.165, "height": 0.7}, {"radius": 0.185, "height": 0.83}, {"radius": 0.165, "height": 0.94},
                {"radius": 0.105, "height": 1.05}, {"radius": 0.135, "height": 1.16}, {"radius": 0.165, "height": 1.28},
                {"radius": 0.15, "height": 1.38}, {"radius": 0.06, "height": 1.44}, {"radius": 0.05, "height": 1.51}]},
             "friction": 0.8,
             "keys": [{"time": 1.2}, {"time": 1.7, "rotate": [0, 0, 45]}, {"time": 2.2, "rotate": [0, 0, 150]},
                      {"time": 4.2, "rotate": [0, 0, 750]}, {"time": 4.7, "rotate": [0, 0, 855]},
                      {"time": 5.2, "rotate": [0, 0, 900]}]},
            {"lathe": {"profile": [{"radius": 0.17, "height": 0}, {"radius": 0.17, "height": 0.02},
                                   {"radius": 0.018, "height": 0.05}, {"radius": 0.018, "height": 0.7}]}}]})");
    for (int panel = 0; panel < kPanels; ++panel) {
        parameters["cloths"].push_back(skirtPanel(panel * 360 / kPanels));
        parameters["seams"].push_back({{"from", {{"cloth", panel}, {"side", "right"}}},
                                       {"to", {{"cloth", (panel + 1) % kPanels}, {"side", "left"}}},
                                       {"time", 0.15}});
    }
    return refinable("skirt", "Six flat panels are sewn into a skirt on a mannequin, which then turns", 2,
                     std::move(parameters));
}

Example curtain() {
    return refinable("curtain", "A sheet held by two corners swings down onto a ball", 6.4, Json::parse(R"({
        "duration": 30, "drag": 0.6,
        "cloths": [{"sheet": {"size": [1, 1], "vertices": [40, 40]}, "rotate": [0, 0, 180], "translate": [0, 0, 1.1],
                    "fabric": "cotton",
                    "pins": [{"box": [[0.4999, 0.4999, 1], [0.6, 0.6, 1.2]], "keys": [{"time": 1, "translate": [-0.1, 0, 0]}]},
                             {"box": [[-0.6, 0.4999, 1], [-0.4999, 0.6, 1.2]], "keys": [{"time": 1, "translate": [0.1, 0, 0]}]}]}],
        "colliders": [{"plane": {}}, {"sphere": {"centre": [0, 0.3, 0.3], "radius": 0.3}}]})"));
}

Example swing() {
    return {"swing",
            "The benchmark: a sheet of 256 x 256 vertices swings from two corners, without self-contact",
            Json::parse(R"({
        "duration": 4, "self_contact": false,
        "cloths": [{"sheet": {"size": [1, 1], "vertices": [256, 256]}, "translate": [0, 0, 1.2], "fabric": "cotton",
                    "pins": [{"box": [[-0.6, -0.6, 1], [-0.4999, -0.4999, 2]]},
                             {"box": [[0.4999, -0.6, 1], [0.6, -0.4999, 2]]}]}]})")};
}

Example cantilever() {
    return {"cantilever", "Peirce's test: a clamped strip of denim droops under its own weight",
            Json::parse(R"({
        "duration": 2, "drag": 10, "self_contact": false,
        "cloths": [{"sheet": {"size": [0.042, 0.025], "vertices": [22, 11]}, "translate": [0.019, 0, 0.05],
                    "fabric": "denim", "pins": [{"box": [[-1, -1, -1], [0.0001, 1, 1]]}]}]})")};
}

}  // namespace

std::vector<Example> clothExamples() {
    return {drape(), flag(), twist(), pile(), tablecloth(), skirt(), curtain(), swing(), cantilever()};
}

Json meshExample() {
    return Json::parse(R"({"duration": 5, "drag": 1,
                           "cloths": [{"mesh": "", "translate": [0, 0, 0.7], "fabric": "cotton"}],
                           "colliders": [{"plane": {}}]})");
}

}  // namespace weft::cloth
