#include "ui/export/remembered_exports.hpp"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QTreeWidget>

#include "ui/common/text.hpp"
#include "ui/session/project_model.hpp"

namespace weft::ui {

RememberedExports::RememberedExports(ProjectModel& model, QWidget& window)
    : QDialog(&window), model_(model), list_(new QTreeWidget) {
    setWindowTitle("Remembered Exports");
    setAttribute(Qt::WA_DeleteOnClose);
    resize(560, 320);
    auto* note = new QLabel(
        "Export Everything and weft-gui --export make these again. Forgetting one deletes no file.");
    note->setWordWrap(true);
    list_->setObjectName("rememberedExports");
    list_->setHeaderLabels({"File", "Run", "Frame"});
    list_->setRootIsDecorated(false);
    list_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    list_->header()->setSectionResizeMode(QHeaderView::Stretch);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QPushButton* forget = buttons->addButton("&Forget", QDialogButtonBox::ActionRole);
    forget->setObjectName("forgetExport");
    forget->setEnabled(false);
    forget->setAutoDefault(false);
    connect(forget, &QPushButton::clicked, this, &RememberedExports::forgetSelected);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(list_, &QTreeWidget::itemSelectionChanged, forget,
            [this, forget] { forget->setEnabled(!list_->selectedItems().isEmpty()); });
    connect(&model, &ProjectModel::changed, this, &RememberedExports::fill);

    auto* layout = new QVBoxLayout(this);
    layout->addWidget(note);
    layout->addWidget(list_);
    layout->addWidget(buttons);
    fill();
}

void RememberedExports::fill() {
    list_->clear();
    for (const ExportOrder& order : model_.project().exports) {
        const Run* run = findById(model_.project().runs, order.run);
        auto* item =
            new QTreeWidgetItem(list_, {toQt(order.name), run != nullptr ? toQt(run->name) : "(deleted)",
                                        order.frame ? QString::number(*order.frame) : "all"});
        item->setData(0, Qt::UserRole, toQt(order.id));
    }
}

void RememberedExports::forgetSelected() {
    QStringList ids;
    for (const QTreeWidgetItem* item : list_->selectedItems()) ids << item->data(0, Qt::UserRole).toString();
    const QString action = "Forget Export";
    model_.together(action, [&] {
        for (const QString& id : ids) model_.remove<ExportOrder>(action, id.toStdString());
    });
}

}  // namespace weft::ui
