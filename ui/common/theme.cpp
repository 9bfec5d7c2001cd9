#include "ui/common/theme.hpp"

#include <QApplication>
#include <QFont>
#include <QPainter>
#include <QPalette>
#include <QPointer>
#include <QProxyStyle>
#include <QStyleOption>
#include <QToolTip>
#include <QWidget>
#include <algorithm>
#include <array>
#include <vector>

#include "ui/common/icons.hpp"

namespace weft::ui::theme {
namespace {

constexpr Colours kDark{.window{0x24, 0x27, 0x2e},
                        .raised{0x2f, 0x33, 0x3c},
                        .sunken{0x1a, 0x1c, 0x22},
                        .line{0x3b, 0x40, 0x4b},
                        .text{0xe2, 0xe5, 0xea},
                        .dimText{0x98, 0xa0, 0xae},
                        .disabled{0x5f, 0x66, 0x73},
                        .accent{0x56, 0xb4, 0xe9},
                        .selection{0x2c, 0x55, 0x73},
                        .warning{0xf0, 0xb4, 0x3c},
                        .error{0xff, 0x80, 0x70}};
constexpr Colours kLight{.window{0xf3, 0xf4, 0xf6},
                         .raised{0xe5, 0xe8, 0xec},
                         .sunken{0xff, 0xff, 0xff},
                         .line{0xcb, 0xd0, 0xd8},
                         .text{0x1d, 0x21, 0x28},
                         .dimText{0x57, 0x5f, 0x6c},
                         .disabled{0xa0, 0xa6, 0xb0},
                         .accent{0x00, 0x69, 0xa6},
                         .selection{0xbc, 0xdc, 0xf3},
                         .warning{0x92, 0x5b, 0x00},
                         .error{0xbb, 0x2d, 0x1e}};

/// A widget's "ink" property is an index into these.
constexpr std::array kInks{&Colours::window,    &Colours::raised,  &Colours::sunken,   &Colours::line,
                           &Colours::text,      &Colours::dimText, &Colours::disabled, &Colours::accent,
                           &Colours::selection, &Colours::warning, &Colours::error};

struct Listener {
    QPointer<QObject> owner;
    std::function<void()> restyle;
};

struct State {
    Mode mode = Mode::Dark;
    QPointer<QStyle> style;
    std::vector<Listener> listeners;
};

State& state() {
    static State state;
    return state;
}

/// Fusion, but for the parts that it draws poorly on a dark palette.
class Style : public QProxyStyle {
public:
    Style() : QProxyStyle("Fusion") {}

    QIcon standardIcon(StandardPixmap icon, const QStyleOption* option,
                       const QWidget* widget) const override {
        switch (icon) {
            case SP_TitleBarCloseButton:
            case SP_DockWidgetCloseButton:
            case SP_LineEditClearButton:
                return makeIcon(Icon::Remove);
            case SP_MessageBoxWarning:
                return makeIcon(Icon::Warning);
            case SP_MessageBoxQuestion:
                return makeIcon(Icon::Info);
            default:
                return QProxyStyle::standardIcon(icon, option, widget);
        }
    }

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override {
        QProxyStyle::drawPrimitive(element, option, painter, widget);
        if (element != PE_IndicatorCheckBox) return;
        painter->save();
        painter->setPen(option->state.testFlag(State_HasFocus) ? colours().accent : colours().disabled);
        painter->setBrush(Qt::NoBrush);
        painter->drawRect(option->rect.adjusted(0, 0, -1, -1));
        painter->restore();
    }

    /// Fusion caches a combo box's picture under its palette's identity, and Qt 6.4 never frees such a key.
    /// Under a style sheet each box has its own copy of the one palette, so they are given the original.
    void drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                            const QWidget* widget) const override {
        const auto* box = qstyleoption_cast<const QStyleOptionComboBox*>(option);
        if (box == nullptr || box->palette != QApplication::palette()) {
            QProxyStyle::drawComplexControl(control, option, painter, widget);
            return;
        }
        QStyleOptionComboBox shared = *box;
        shared.palette = QApplication::palette();
        shared.palette.setCurrentColorGroup(box->palette.currentColorGroup());
        QProxyStyle::drawComplexControl(control, &shared, painter, widget);
    }
};

QPalette makePalette() {
    QPalette palette(colours().window, colours().window);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText,
                            QPalette::HighlightedText}) {
        palette.setColor(role, colours().text);
        palette.setColor(QPalette::Disabled, role, colours().disabled);
    }
    palette.setColor(QPalette::Base, colours().sunken);
    palette.setColor(QPalette::AlternateBase, colours().window);
    palette.setColor(QPalette::ToolTipBase, colours().sunken);
    palette.setColor(QPalette::PlaceholderText, colours().disabled.lighter(mode() == Mode::Dark ? 125 : 80));
    palette.setColor(QPalette::Highlight, colours().selection);
    palette.setColor(QPalette::Link, colours().accent);
    palette.setColor(QPalette::Disabled, QPalette::Light, colours().window);  // no etching on disabled text
    return palette;
}

QString makeStyleSheet() {
    const QColor& seam = mode() == Mode::Dark ? colours().sunken : colours().line;  // between panes
    QString inks;
    for (std::size_t ink = 0; ink < kInks.size(); ++ink)
        inks += QString("*[ink=\"%1\"] { color: %2; }").arg(ink).arg((colours().*kInks[ink]).name());
    return inks + QStringLiteral(R"(
        QMainWindow::separator { background: %7; width: 3px; height: 3px; }
        QMainWindow::separator:hover { background: %5; }
        QDockWidget::title { background: %1; padding: 6px 8px; }
        QDockWidget::close-button { border: none; icon-size: 14px; subcontrol-position: right; right: 6px; }
        QDockWidget::close-button:hover { background: %3; }
        QToolBar { border: none; border-bottom: 1px solid %7; padding: 3px 6px; spacing: 2px; }
        QToolBar::separator { background: %3; width: 1px; margin: 6px; }
        QToolButton { border: none; border-radius: 4px; padding: 4px; }
        QToolButton:hover, QToolButton:focus { background: %3; }
        QToolButton:checked, QToolButton:pressed { background: %5; }
        QToolButton[heading] { background: transparent; padding: 3px 0; text-align: left; }
        QToolButton[heading]:hover, QToolButton[heading]:focus { color: %4; }
        QLineEdit { background: %2; border: 1px solid %3; border-radius: 3px; padding: 2px; }
        QLineEdit:focus { border-color: %4; }
        QLabel#banner { background: %2; border: 1px solid %3; border-radius: 6px; padding: 8px; }
        QLineEdit[invalid="true"], QLabel#banner[invalid="true"] { border-color: %6; }
        QFrame[band="true"] { background: %1; border-radius: 4px; }
        QFrame[nested="true"] { border: none; border-left: 1px solid %3; }
        QMenu { background: %1; border: 1px solid %3; padding: 4px; }
        QMenu::item { padding: 4px 16px 4px 10px; border-radius: 3px; }
        QMenu::item:selected { background: %5; }
        QMenu::separator { background: %3; height: 1px; margin: 4px; }
        QStatusBar { border-top: 1px solid %7; }
        QStatusBar::item { border: none; }
        QScrollBar:vertical { background: transparent; width: 10px; }
        QScrollBar::handle:vertical { background: %3; border-radius: 3px; margin: 2px; min-height: 28px; }
        QScrollBar::handle:vertical:hover { background: %5; }
        QScrollBar::add-line:vertical, QScrollBar::sub-line:vertical { height: 0; }
        QScrollBar::add-page:vertical, QScrollBar::sub-page:vertical { background: transparent; }
    )")
                      .arg(colours().raised.name(), colours().sunken.name(), colours().line.name(),
                           colours().accent.name(), colours().selection.name(), colours().error.name(),
                           seam.name());
}

}  // namespace

void apply(Mode mode) {
    state().mode = mode;
    if (state().style == nullptr) {
        state().style = new Style;
        QApplication::setStyle(state().style);
    }
    qApp->setStyleSheet({});  // a widget under a sheet would keep its palette
    QApplication::setPalette(makePalette());
    QToolTip::setPalette(makePalette());
    qApp->setStyleSheet(makeStyleSheet());
    for (const Listener& listener : std::vector(state().listeners)) {  // a copy, as they may add others
        if (listener.owner != nullptr) listener.restyle();
    }
}

Mode mode() {
    return state().mode;
}

const Colours& colours(Mode mode) {
    return mode == Mode::Dark ? kDark : kLight;
}

void onChange(QObject& owner, std::function<void()> restyle) {
    restyle();
    std::erase_if(state().listeners, [](const Listener& listener) { return listener.owner == nullptr; });
    state().listeners.push_back({&owner, std::move(restyle)});
}

void setTextColour(QWidget& widget, QColor Colours::*colour) {
    const auto ink = std::find(kInks.begin(), kInks.end(), colour) - kInks.begin();
    setStyleProperty(widget, "ink", static_cast<int>(ink));
}

void setStyleProperty(QWidget& widget, const char* name, const QVariant& value) {
    if (widget.property(name) == value) return;
    widget.setProperty(name, value);
    if (!widget.testAttribute(Qt::WA_WState_Polished)) return;
    widget.style()->unpolish(&widget);
    widget.style()->polish(&widget);
    widget.update();
}

QColor classColour(unsigned index, Mode mode) {
    using Hues = std::array<QRgb, 8>;
    static constexpr Hues kOnDark{0x56b4e9, 0xe69f00, 0x009e73, 0xcc79a7,
                                  0xf0e442, 0xd55e00, 0x0072b2, 0xbbbbbb};
    // Yellow vanishes on white, and the deeper blue comes first.
    static constexpr Hues kOnLight{0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7,
                                   0x333333, 0xd55e00, 0x56b4e9, 0x8c8c8c};
    const Hues& hues = mode == Mode::Dark ? kOnDark : kOnLight;
    static constexpr std::array kLightness{100, 55, 140, 75};  // percent
    return QColor(hues[index % hues.size()]).lighter(kLightness[index / hues.size() % kLightness.size()]);
}

QColor scaleColour(double fraction) {
    static constexpr std::array<QRgb, 9> kStops{0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c,
                                                0x28ae80, 0x5ec962, 0xaddc30, 0xfde725};
    const double place = std::clamp(fraction, 0.0, 1.0) * (kStops.size() - 1);
    const std::size_t below = std::min(static_cast<std::size_t>(place), kStops.size() - 2);
    const auto mix = [&](int (*channel)(QRgb)) {
        const int low = channel(kStops[below]);
        return qRound(low + (channel(kStops[below + 1]) - low) * (place - static_cast<double>(below)));
    };
    return {mix(qRed), mix(qGreen), mix(qBlue)};
}

}  // namespace weft::ui::theme
