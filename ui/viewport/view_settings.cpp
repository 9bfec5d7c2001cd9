#include "ui/viewport/view_settings.hpp"

#include <cmath>

#include "core/experiment/json.hpp"

namespace weft::ui {
namespace {

constexpr double kFarthest = 1e12;  // m; its square is still a float
constexpr double kNearest = 1e-6;   // m
constexpr double kWidest = 20;      // of an aspect

/// Drops the digits that are only a float's rounding.
double rounded(double value, double scale = 1e6) {
    return std::round(value * scale) / scale + 0.0;
}

Json toJson(const Point& point) {
    return {rounded(point[0]), rounded(point[1]), rounded(point[2])};
}

std::optional<double> numberFrom(const Json& json, double lowest = -kFarthest, double highest = kFarthest) {
    if (!json.is_number()) return {};
    const auto value = json.get<double>();
    return value >= lowest && value <= highest ? std::optional(value) : std::nullopt;
}

std::optional<Point> pointFrom(const Json& json) {
    if (!json.is_array() || json.size() != 3) return {};
    Point point{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const auto coordinate = numberFrom(json[axis]);
        if (!coordinate) return {};
        point[axis] = *coordinate;
    }
    return point;
}

std::optional<std::array<Point, 2>> boxFrom(const Json& json) {
    if (!json.is_array() || json.size() != 2) return {};
    const auto low = pointFrom(json[0]);
    const auto high = pointFrom(json[1]);
    if (!low || !high || *low == *high ||
        !std::equal(low->begin(), low->end(), high->begin(), std::less_equal()))
        return {};
    return std::array{*low, *high};
}

std::optional<Viewpoint> viewpointFrom(const Json& camera) {
    const auto target = pointFrom(memberOf(camera, "target"));
    const auto distance = numberFrom(memberOf(camera, "distance"), kNearest);
    const auto azimuth = numberFrom(memberOf(camera, "azimuth"));
    const auto elevation = numberFrom(memberOf(camera, "elevation"), -90, 90);
    if (!target || !distance || !azimuth || !elevation) return {};
    const auto aspect = numberFrom(memberOf(camera, "aspect"), 1 / kWidest, kWidest);
    return Viewpoint{*target,
                     *distance,
                     *azimuth,
                     *elevation,
                     aspect.value_or(Viewpoint().aspect),
                     boxFrom(memberOf(camera, "stage"))};
}

}  // namespace

Json toJson(const ViewSettings& view) {
    Json json = Json::object();
    if (const auto& from = view.viewpoint) {
        Json& camera = json["camera"];
        camera["target"] = toJson(from->target);
        camera["distance"] = rounded(from->distance);
        camera["azimuth"] = rounded(from->azimuth, 1e3);
        camera["elevation"] = rounded(from->elevation, 1e3);
        camera["aspect"] = rounded(from->aspect, 1e4);
        if (from->stage) camera["stage"] = {toJson(from->stage->front()), toJson(from->stage->back())};
    }
    json["colouring"] = view.colouring;
    if (view.colourScale) json["colour_scale"] = *view.colourScale;
    json["wireframe"] = view.wireframe;
    json["see_through"] = view.seeThrough;
    return json;
}

ViewSettings viewSettingsFrom(const Json& json) {
    ViewSettings view{.viewpoint = viewpointFrom(memberOf(json, "camera")),
                      .wireframe = memberOf(json, "wireframe") == true,
                      .seeThrough = memberOf(json, "see_through") == true};
    if (const Json& name = memberOf(json, "colouring"); name.is_string()) view.colouring = name;
    if (const Json& ends = memberOf(json, "colour_scale"); ends.is_array() && ends.size() == 2) {
        const auto low = numberFrom(ends[0]);
        const auto high = numberFrom(ends[1]);
        if (low && high && *low < *high)
            view.colourScale = {static_cast<float>(*low), static_cast<float>(*high)};
    }
    return view;
}

const Json& memberOf(const Json& object, const char* name) {
    static const Json kNone;
    const auto found = object.find(name);
    return found == object.end() ? kNone : *found;
}

}  // namespace weft::ui
