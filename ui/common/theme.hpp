#pragma once

#include <QColor>
#include <functional>

class QObject;
class QVariant;
class QWidget;

namespace weft::ui::theme {

enum class Mode { Dark, Light };

struct Colours {
    QColor window;
    QColor raised;  ///< titles, menus and bands
    QColor sunken;  ///< behind fields, lists and plots
    QColor line;
    QColor text;
    QColor dimText;
    QColor disabled;
    QColor accent;
    QColor selection;  ///< behind selected text
    QColor warning;
    QColor error;
};

inline constexpr QColor kNeutral{0xd6, 0xcb, 0xbb};  ///< cloth about which a colouring has nothing to say
inline constexpr QColor kAlarm{0xff, 0x1f, 0x3d};    ///< crossed triangles

/// Sets the application's style and palette, and repaints every widget.
void apply(Mode mode = Mode::Dark);
Mode mode();

/// Read them while painting, or in `onChange`: a copy does not follow the theme.
const Colours& colours(Mode mode = theme::mode());

/// Calls `restyle` now, and after each switch for as long as `owner` lives.
void onChange(QObject& owner, std::function<void()> restyle);

/// Follows the theme, as in `setTextColour(label, &Colours::dimText)`. A later call replaces an earlier one.
void setTextColour(QWidget& widget, QColor Colours::*colour);

/// Sets a property that the style sheet selects by, such as "invalid", and restyles the widget.
void setStyleProperty(QWidget& widget, const char* name, const QVariant& value);

/// Tells classes apart, also for colour-blind readers: Okabe and Ito's hues, then darker and lighter ones.
QColor classColour(unsigned index, Mode mode = theme::mode());

/// From 0 to 1, rising steadily in lightness along the viridis scale.
QColor scaleColour(double fraction);

}  // namespace weft::ui::theme
