#include "ui/form/section.hpp"

#include <QBoxLayout>
#include <QFrame>
#include <QToolButton>

namespace weft::ui {

Section::Section(const QString& title, Look look, Filler fill)
    : fill_(std::move(fill)), heading_(new QToolButton), headingRow_(new QHBoxLayout), body_(new QFrame) {
    const bool band = look == Look::Band;
    heading_->setProperty("heading", true);
    heading_->setText(title);
    heading_->setCheckable(true);
    heading_->setIcon(makeIcon(Icon::Folded));
    heading_->setIconSize({14, 14});
    heading_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    heading_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    QFont font = heading_->font();
    font.setBold(band);
    heading_->setFont(font);
    connect(heading_, &QToolButton::toggled, this, &Section::showBody);

    auto* header = new QFrame;
    header->setProperty("band", band);
    header->setLayout(headingRow_);
    headingRow_->setContentsMargins(band ? 3 : 0, band ? 1 : 0, 2, band ? 1 : 0);
    headingRow_->setSpacing(0);
    headingRow_->addWidget(heading_);

    body_->setProperty("nested", !band);
    body_->hide();
    auto* indented = new QHBoxLayout;
    indented->setContentsMargins(band ? 2 : kIndent - 1, 0, 0, 0);
    indented->addWidget(body_);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addWidget(header);
    layout->addLayout(indented);
}

QToolButton* Section::addButton(Icon icon, const QString& tooltip) {
    auto* button = new QToolButton;
    button->setIcon(makeIcon(icon));
    button->setIconSize({13, 13});
    button->setToolTip(tooltip);
    button->setAccessibleName(tooltip);
    button->setFixedSize(22, 22);
    button->setFocusPolicy(Qt::StrongFocus);  // a click commits the text being typed before it acts
    headingRow_->addWidget(button);
    return button;
}

void Section::showBody(bool unfolded) {
    heading_->setIcon(makeIcon(unfolded ? Icon::Unfolded : Icon::Folded));
    if (body_->layout() == nullptr) {
        auto* rows = new QVBoxLayout(body_);
        rows->setContentsMargins(0, 3, 0, 2);
        rows->setSpacing(3);
        fill_(*rows);
    }
    body_->setVisible(unfolded);
}

}  // namespace weft::ui
