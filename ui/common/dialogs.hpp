#pragma once

#include <QStringList>

class QFileDialog;
class QWidget;

namespace weft::ui {

/// Where file dialogs start: the folder of the file last opened or chosen. Empty at first.
QString lastFolder();
void rememberFolderOf(const QString& file);

/// Offers `name` with the first filter's suffix, and deletes itself when it closes. Each filter has one
/// pattern, as in "Mesh (*.obj)". Connect to `fileSelected`, queued, and call `open()`.
QFileDialog* makeSaveDialog(QWidget& parent, const QString& title, const QStringList& filters,
                            const QString& name);

/// Shows `message` exactly as it is, never as markup, and returns at once.
void showError(QWidget& parent, const QString& message);

}  // namespace weft::ui
