#include "ui/export/picture_settings.hpp"

#include <fmt/core.h>

#include <cmath>

#include "core/experiment/json.hpp"
#include "core/io/errors.hpp"

namespace weft::ui {
namespace {

constexpr std::array kBackgroundNames{"dark", "light", "white", "transparent"};
constexpr int kUsualSide = 2000;  // the longer one: a page's width at 300 dpi

QSize sizeFrom(const Json& json) {
    const auto isSide = [](const Json& side) {
        return side.is_number() && side >= PictureSettings::kShortestSide &&
               side <= PictureSettings::kLongestSide;
    };
    if (!json.is_array() || json.size() != 2 || !isSide(json[0]) || !isSide(json[1])) {
        throw BadInput(fmt::format("a picture's size is a width and a height, each from {} to {} pixels",
                                   PictureSettings::kShortestSide, PictureSettings::kLongestSide));
    }
    return {json[0].get<int>(), json[1].get<int>()};
}

}  // namespace

Json toJson(const PictureSettings& settings) {
    Json json = toJson(settings.view);
    json["size"] = {settings.size.width(), settings.size.height()};
    json["backdrop"] = kBackgroundNames.at(static_cast<std::size_t>(settings.background));
    json["legend"] = settings.legend;
    return json;
}

PictureSettings pictureSettingsFrom(const Json& json) {
    PictureSettings settings{.view = viewSettingsFrom(json), .legend = memberOf(json, "legend") != false};
    const Json& size = memberOf(json, "size");
    const QSizeF shape(settings.view.viewpoint.value_or(Viewpoint()).aspect, 1);
    settings.size =
        size.is_null() ? shape.scaled(kUsualSide, kUsualSide, Qt::KeepAspectRatio).toSize() : sizeFrom(size);
    for (std::size_t i = 0; i < kBackgroundNames.size(); ++i) {
        if (memberOf(json, "backdrop") == kBackgroundNames[i])
            settings.background = static_cast<Background>(i);
    }
    return settings;
}

}  // namespace weft::ui
