#pragma once

#include <QWidget>
#include <functional>

#include "ui/common/icons.hpp"

class QHBoxLayout;
class QToolButton;
class QVBoxLayout;

namespace weft::ui {

/// A heading that folds and unfolds what is under it. The body is made when first unfolded, so that a list
/// of hundreds of entries stays cheap.
class Section : public QWidget {
public:
    enum class Look { Band, Nested };
    static constexpr int kIndent = 8;  ///< pixels, of a nested body
    using Filler = std::function<void(QVBoxLayout& body)>;

    Section(const QString& title, Look look, Filler fill);

    /// At the right end of the heading.
    QToolButton* addButton(Icon icon, const QString& tooltip);
    [[nodiscard]] QToolButton* heading() const { return heading_; }

private:
    void showBody(bool unfolded);

    Filler fill_;
    QToolButton* heading_;
    QHBoxLayout* headingRow_;
    QWidget* body_;
};

}  // namespace weft::ui
