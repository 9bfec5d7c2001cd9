#include "ui/plots/export_dialogs.hpp"

#include <QClipboard>
#include <QComboBox>
#include <QFileDialog>
#include <QGuiApplication>

#include "core/export/export_file.hpp"
#include "ui/common/dialogs.hpp"
#include "ui/common/text.hpp"
#include "ui/plots/figure_export.hpp"
#include "ui/plots/paper_fields.hpp"
#include "ui/plots/plot_board.hpp"

namespace weft::ui {
namespace {

/// `write` returns warnings.
bool attempt(PlotBoard& board, const QString& done, const std::function<std::vector<std::string>()>& write) {
    try {
        const std::vector<std::string> warnings = write();
        emit board.logged({Level::Info, "plots", done.toStdString(), ""});
        for (const std::string& warning : warnings) emit board.logged({Level::Warning, "plots", warning, ""});
        return true;
    } catch (const std::exception& error) {
        const std::string reason = std::string("Cannot export: ") + error.what();
        emit board.logged({Level::Error, "plots", reason, ""});
        emit board.refused(toQt(reason));
        return false;
    }
}

bool writeFigure(PlotBoard& board, const QString& file, const Plot& plot, const PlotSources& sources) {
    return attempt(board, "Exported " + file, [&] { return exportFigure(file, plot, sources); });
}

void writeFigures(PlotBoard& board, QWidget& window, const QDir& folder, const QString& suffix,
                  const std::vector<Plot>& plots, const PlotSources& sources) {
    FileNamer namer;
    QStringList files;
    for (const Plot& plot : plots) files << folder.filePath(toQt(namer.nameFor(plot.name)) + '.' + suffix);
    const auto write = [&board, files, plots, sources] {
        for (int i = 0; i < files.size(); ++i) {
            if (!writeFigure(board, files[i], plots[i], sources)) return;
        }
    };
    askBeforeReplacing(window, files, write);
}

}  // namespace

void askToExportPlot(PlotBoard& board, QWidget& window, const Plot& plot, const PlotSources& sources,
                     const std::function<void(const Paper&)>& paperChosen) {
    QFileDialog* dialog =
        makeSaveDialog(window, "Export Plot", {"PDF (*.pdf)", "SVG (*.svg)", "PNG (*.png)"}, toQt(plot.name));
    const auto sized = std::make_shared<Plot>(plot);  // the fields are gone when a queued call comes
    auto* fields = new PaperFields;
    fields->setPaper(plot.paper);
    QObject::connect(fields, &PaperFields::edited, fields,
                     [sized, fields] { sized->paper = fields->paper(); });
    addDialogRow(*dialog, "Size:", fields);
    const auto write = [&board, sized, sources, paperChosen](const QString& file) {
        if (writeFigure(board, file, *sized, sources)) paperChosen(sized->paper);
    };
    QObject::connect(dialog, &QFileDialog::fileSelected, &board, write, Qt::QueuedConnection);
    dialog->open();
}

void askToExportPlots(PlotBoard& board, QWidget& window, const std::vector<Plot>& plots,
                      const PlotSources& sources) {
    QFileDialog* dialog = makeFolderDialog(window, "Export All Plots to a Folder");
    auto* format = new QComboBox;
    format->setObjectName("figureFormat");
    format->addItems({"PDF", "SVG", "PNG"});
    addDialogRow(*dialog, "Format:", format);
    QObject::connect(dialog, &QFileDialog::fileSelected, &board, [=, &board, &window](const QString& folder) {
        const auto write = [=, &board, &window, suffix = format->currentText().toLower()] {
            writeFigures(board, window, folder, suffix, plots, sources);
        };
        QMetaObject::invokeMethod(&board, write, Qt::QueuedConnection);  // once the dialog has closed
    });
    dialog->open();
}

void askToExportData(PlotBoard& board, QWidget& window, const Plot& plot, const PlotSources& sources) {
    QFileDialog* dialog =
        makeSaveDialog(window, "Export Plot Data", {"CSV (*.csv)", "NumPy (*.npy)"}, toQt(plot.name));
    const auto write = [&board, plot, sources](const QString& file) {
        attempt(board, "Exported " + file, [&] { return exportFigureData(file, plot, sources); });
    };
    QObject::connect(dialog, &QFileDialog::fileSelected, &board, write, Qt::QueuedConnection);
    dialog->open();
}

void copyImage(PlotBoard& board, const Plot& plot, const PlotSources& sources) {
    attempt(board, "Copied an image of " + toQt(plot.name), [&] {
        QGuiApplication::clipboard()->setImage(figureImage(plot, sources));
        return std::vector<std::string>();
    });
}

}  // namespace weft::ui
