#include "core/cloth/examples.hpp"

namespace weft::cloth {

std::vector<Example> clothExamples() {
    return {
        {"curtain", "A sheet held by two corners swings down onto a ball", Json::parse(R"({
            "duration": 30, "drag": 0.6, "self_contact": false,
            "cloths": [{"sheet": {"size": [1, 1], "vertices": [64, 64]}, "rotate": [0, 0, 180], "translate": [0, 0, 1.1],
                        "fabric": "cotton",
                        "pins": [{"box": [[0.4999, 0.4999, 1], [0.6, 0.6, 1.2]], "keys": [{"time": 1, "translate": [-0.1, 0, 0]}]},
                                 {"box": [[-0.6, 0.4999, 1], [-0.4999, 0.6, 1.2]], "keys": [{"time": 1, "translate": [0.1, 0, 0]}]}]}],
            "colliders": [{"plane": {}}, {"sphere": {"centre": [0, 0.3, 0.3], "radius": 0.3}}]})")},
        {"drape", "A sheet falls over a ball", Json::parse(R"({
            "duration": 4, "drag": 1, "self_contact": false,
            "cloths": [{"sheet": {"size": [1, 1], "vertices": [64, 64]}, "translate": [0, 0, 0.7], "fabric": "cotton"}],
            "colliders": [{"plane": {}}, {"sphere": {"centre": [0, 0, 0.25], "radius": 0.25}, "friction": 0.5}]})")},
        {"swing", "The benchmark: a sheet of 256 x 256 vertices swings from two corners", Json::parse(R"({
            "duration": 4, "self_contact": false,
            "cloths": [{"sheet": {"size": [1, 1], "vertices": [256, 256]}, "translate": [0, 0, 1.2], "fabric": "cotton",
                        "pins": [{"box": [[-0.6, -0.6, 1], [-0.4999, -0.4999, 2]]},
                                 {"box": [[0.4999, -0.6, 1], [0.6, -0.4999, 2]]}]}]})")},
        {"cantilever", "Peirce's test: a clamped strip of denim droops under its own weight", Json::parse(R"({
            "duration": 2, "drag": 10, "self_contact": false,
            "cloths": [{"sheet": {"size": [0.042, 0.025], "vertices": [22, 11]}, "translate": [0.019, 0, 0.05],
                        "fabric": "denim", "pins": [{"box": [[-1, -1, -1], [0.0001, 1, 1]]}]}]})")},
    };
}

Json meshExample() {
    return Json::parse(R"({"duration": 5, "drag": 1, "self_contact": false,
                           "cloths": [{"mesh": "", "translate": [0, 0, 0.7], "fabric": "cotton"}],
                           "colliders": [{"plane": {}}]})");
}

}  // namespace weft::cloth
