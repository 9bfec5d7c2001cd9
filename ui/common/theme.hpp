#pragma once

#include <QColor>

class QWidget;

namespace weft::ui::theme {

inline constexpr QColor kWindow{0x24, 0x27, 0x2e};
inline constexpr QColor kRaised{0x2f, 0x33, 0x3c};
inline constexpr QColor kSunken{0x1a, 0x1c, 0x22};
inline constexpr QColor kLine{0x3b, 0x40, 0x4b};
inline constexpr QColor kText{0xe2, 0xe5, 0xea};
inline constexpr QColor kDimText{0x98, 0xa0, 0xae};
inline constexpr QColor kDisabled{0x5f, 0x66, 0x73};
inline constexpr QColor kAccent{0x56, 0xb4, 0xe9};
inline constexpr QColor kSelection{0x2c, 0x55, 0x73};
inline constexpr QColor kWarning{0xf0, 0xb4, 0x3c};
inline constexpr QColor kError{0xff, 0x80, 0x70};
inline constexpr QColor kNeutral{0xd6, 0xcb, 0xbb};  ///< cloth about which a colouring has nothing to say
inline constexpr QColor kAlarm{0xff, 0x1f, 0x3d};    ///< crossed triangles

/// Sets the application's style and palette.
void apply();

void setTextColour(QWidget& widget, const QColor& colour);

/// Tells classes apart, also for colour-blind readers: Okabe and Ito's hues, then darker and lighter ones.
QColor classColour(unsigned index);

/// From 0 to 1, rising steadily in lightness along the viridis scale.
QColor scaleColour(double fraction);

}  // namespace weft::ui::theme
