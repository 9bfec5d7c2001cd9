#include "ui/export/headless_export.hpp"

#include <QRegularExpression>
#include <algorithm>
#include <cstdio>

#include "core/io/errors.hpp"
#include "core/project/project_file.hpp"
#include "ui/common/text.hpp"
#include "ui/export/project_export.hpp"

namespace weft::ui {
namespace {

class Terminal final : public ExportAudience {
public:
    void begin(const std::string& /*step*/) override {}
    bool progress(double /*fraction*/) override { return true; }
    void wrote(const Files& files) override { say(stdout, describe(files)); }
    void log(const Diagnostic& diagnostic) override {
        static constexpr std::array kPrefixes{"", "warning: ", "error: "};
        say(stderr, kPrefixes.at(static_cast<std::size_t>(diagnostic.level)) + diagnostic.message);
    }

private:
    /// A project's names must not steer the terminal.
    static void say(std::FILE* stream, std::string line) {
        std::replace_if(
            line.begin(), line.end(), [](unsigned char each) { return each < ' ' && each != '\n'; }, '?');
        static_cast<void>(std::fputs((line + '\n').c_str(), stream));
        static_cast<void>(std::fflush(stream));
    }
};

}  // namespace

bool prepareHeadlessExport(int argc, char** argv) {
    const bool wanted = std::any_of(argv + 1, argv + argc, [](std::string_view argument) {
        return argument == "--export" || argument.starts_with("--export=");
    });
#ifdef Q_OS_LINUX
    // Even with a DISPLAY, which may be a dead one: the others abort then. This one can still draw on a live
    // one.
    if (wanted) qputenv("QT_QPA_PLATFORM", "offscreen");
#endif
    return wanted;
}

int exportHeadless(const QString& project, const QString& folder, bool rerun,
                   const RecomputeOptions& options) {
    Terminal terminal;
    Exporter exporter(terminal, options);
    exporter.attempt(project.toStdString(), [&] {
        // Not left to the worker, which hears of it only once files have been written.
        if (!QRegularExpression(R"(^(auto|cpu|cuda(:\d+)?)$)").match(options.device).hasMatch())
            throw BadInput("--device must be auto, cpu, cuda or cuda:N");
        exportProject(openProject(toPath(project), options.cache.inputsFolder()), toPath(folder), rerun,
                      exporter);
    });
    return exporter.finish();
}

}  // namespace weft::ui
