#include "ui/common/theme.hpp"

#include <QApplication>
#include <QFont>
#include <QPainter>
#include <QPalette>
#include <QProxyStyle>
#include <QStyleOption>
#include <QToolTip>
#include <QWidget>
#include <algorithm>
#include <array>

#include "ui/common/icons.hpp"

namespace weft::ui::theme {
namespace {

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
        painter->setPen(option->state.testFlag(State_HasFocus) ? kAccent : kDisabled);
        painter->setBrush(Qt::NoBrush);
        painter->drawRect(option->rect.adjusted(0, 0, -1, -1));
        painter->restore();
    }
};

QPalette makePalette() {
    QPalette palette(kWindow, kWindow);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText,
                            QPalette::HighlightedText}) {
        palette.setColor(role, kText);
        palette.setColor(QPalette::Disabled, role, kDisabled);
    }
    palette.setColor(QPalette::Base, kSunken);
    palette.setColor(QPalette::AlternateBase, kWindow);
    palette.setColor(QPalette::ToolTipBase, kSunken);
    palette.setColor(QPalette::PlaceholderText, kDisabled.lighter(125));
    palette.setColor(QPalette::Highlight, kSelection);
    palette.setColor(QPalette::Link, kAccent);
    palette.setColor(QPalette::Disabled, QPalette::Light, kWindow);  // no etching on disabled text
    return palette;
}

QString makeStyleSheet() {
    return QStringLiteral(R"(
        QMainWindow::separator { background: %2; width: 3px; height: 3px; }
        QMainWindow::separator:hover { background: %5; }
        QDockWidget::title { background: %1; padding: 6px 8px; }
        QDockWidget::close-button { border: none; icon-size: 14px; subcontrol-position: right; right: 6px; }
        QDockWidget::close-button:hover { background: %3; }
        QToolBar { border: none; border-bottom: 1px solid %2; padding: 3px 6px; spacing: 2px; }
        QToolBar::separator { background: %3; width: 1px; margin: 6px; }
        QToolButton { border: none; border-radius: 4px; padding: 4px; }
        QToolButton:hover, QToolButton:focus { background: %3; }
        QToolButton:checked, QToolButton:pressed { background: %5; }
        QToolButton[heading] { background: transparent; padding: 3px 0; text-align: left; }
        QToolButton[heading]:hover, QToolButton[heading]:focus { color: %4; }
        QLineEdit { background: %2; border: 1px solid %3; border-radius: 3px; padding: 2px; }
        QLineEdit:focus { border-color: %4; }
        QLineEdit[invalid="true"] { border-color: %6; }
        QFrame[band="true"] { background: %1; border-radius: 4px; }
        QFrame[nested="true"] { border: none; border-left: 1px solid %3; }
        QMenu { background: %1; border: 1px solid %3; padding: 4px; }
        QMenu::item { padding: 4px 16px 4px 10px; border-radius: 3px; }
        QMenu::item:selected { background: %5; }
        QMenu::separator { background: %3; height: 1px; margin: 4px; }
        QStatusBar { border-top: 1px solid %2; }
        QStatusBar::item { border: none; }
        QScrollBar:vertical { background: transparent; width: 10px; }
        QScrollBar::handle:vertical { background: %3; border-radius: 3px; margin: 2px; min-height: 28px; }
        QScrollBar::handle:vertical:hover { background: %5; }
        QScrollBar::add-line:vertical, QScrollBar::sub-line:vertical { height: 0; }
        QScrollBar::add-page:vertical, QScrollBar::sub-page:vertical { background: transparent; }
    )")
        .arg(kRaised.name(), kSunken.name(), kLine.name(), kAccent.name(), kSelection.name(), kError.name());
}

}  // namespace

void apply() {
    QApplication::setStyle(new Style);
    QApplication::setPalette(makePalette());
    QToolTip::setPalette(makePalette());
    qApp->setStyleSheet(makeStyleSheet());
}

void setTextColour(QWidget& widget, const QColor& colour) {
    QPalette palette = widget.palette();
    palette.setColor(QPalette::WindowText, colour);
    widget.setPalette(palette);
}

QColor classColour(unsigned index) {
    static constexpr std::array<QRgb, 8> kHues{0x56b4e9, 0xe69f00, 0x009e73, 0xcc79a7,
                                               0xf0e442, 0xd55e00, 0x0072b2, 0xbbbbbb};
    static constexpr std::array kLightness{100, 55, 140, 75};  // percent
    return QColor(kHues[index % kHues.size()]).lighter(kLightness[index / kHues.size() % kLightness.size()]);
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
