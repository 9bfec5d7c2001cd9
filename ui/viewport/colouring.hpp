#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace weft {
struct Scene;
}

namespace weft::ui {

struct ViewSettings;

/// What the cloth's colour stands for.
struct Colouring {
    enum class By { Fabric, Field, Labels, Crossings };  ///< as numbered in surface.frag
    By by = By::Fabric;
    std::size_t index = 0;                      ///< into the scene's fields or labels
    std::optional<std::array<float, 2>> scale;  ///< a field's, if it is not to follow the values
};

struct NamedColouring {
    std::string name;
    Colouring colouring;
};

/// The fabric, the scene's fields, the crossings, and the scene's labels.
std::vector<NamedColouring> colouringsOf(const Scene& scene);
/// The fabric if the scene has none of that name.
Colouring colouringFor(const ViewSettings& view, const Scene& scene);

/// The values at the two ends of the colour scale.
struct ColourRange {
    static constexpr int kDecades = 3;  ///< of a logarithmic scale

    float lowest = 0;
    float highest = 0;
    bool logarithmic = false;  ///< then the ends are powers of ten, and zero is off the scale
    bool held = false;

    /// Takes round ends that hold all but the outer hundredth of the values. It widens at once but narrows
    /// only when far too wide, so that colours keep their meaning from frame to frame.
    void follow(std::span<const float> values);
};

}  // namespace weft::ui
