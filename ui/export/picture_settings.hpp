#pragma once

#include <QSize>

#include "ui/viewport/view_settings.hpp"

namespace weft::ui {

enum class Background { Dark, Light, White, Transparent };

/// The view, and what a picture or a video adds to it.
struct PictureSettings {
    static constexpr int kShortestSide = 16;
    static constexpr int kLongestSide = 20'000;     ///< a square then takes 1.6 GB of memory
    static constexpr int kLongestVideoSide = 8192;  ///< as much as H.264 allows

    ViewSettings view;
    QSize size;  ///< pixels
    Background background = Background::White;
    bool legend = true;
};

Json toJson(const PictureSettings& settings);
/// Without a size, it takes the shape of the view. Throws BadInput for a size outside the limits.
PictureSettings pictureSettingsFrom(const Json& json);

}  // namespace weft::ui
