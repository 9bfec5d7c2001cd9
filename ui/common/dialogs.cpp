#include "ui/common/dialogs.hpp"

#include <QApplication>
#include <QFileDialog>
#include <QMessageBox>
#include <QRegularExpression>

namespace weft::ui {
namespace {

constexpr const char* kFolderProperty = "lastFolder";

/// "Mesh (*.obj)" gives "obj".
QString suffixOf(const QString& filter) {
    return filter.section("*.", -1).chopped(1);
}

}  // namespace

QString lastFolder() {
    return qApp->property(kFolderProperty).toString();
}

void rememberFolderOf(const QString& file) {
    qApp->setProperty(kFolderProperty, QFileInfo(file).absolutePath());
}

QFileDialog* makeSaveDialog(QWidget& parent, const QString& title, const QStringList& filters,
                            const QString& name) {
    auto* dialog = new QFileDialog(&parent, title, lastFolder());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setNameFilters(filters);
    dialog->setDefaultSuffix(suffixOf(filters.front()));
    const QRegularExpression notInFileNames(R"([/\\:*?"<>|\x00-\x1f])");
    dialog->selectFile(QString(name).replace(notInFileNames, "_") + '.' + dialog->defaultSuffix());
    QObject::connect(dialog, &QFileDialog::filterSelected, dialog,
                     [dialog](const QString& filter) { dialog->setDefaultSuffix(suffixOf(filter)); });
    QObject::connect(dialog, &QFileDialog::fileSelected, dialog, &rememberFolderOf);
    return dialog;
}

void showError(QWidget& parent, const QString& message) {
    auto* box = new QMessageBox(QMessageBox::Warning, "Weft", message, QMessageBox::Ok, &parent);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

}  // namespace weft::ui
