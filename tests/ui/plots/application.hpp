#pragma once

#include <gmock/gmock.h>

#include <QApplication>
#include <QTemporaryDir>

#include "ui/common/theme.hpp"

namespace weft::ui::test {

/// An application without a display, in the dark theme, and a folder to write in.
class WithApplication : public testing::Test {
protected:
    WithApplication() {
        qputenv("QT_QPA_PLATFORM", "offscreen");
        qputenv("XDG_CONFIG_HOME", pathOf("config").toUtf8());  // Qt's file dialog keeps settings
        qputenv("XDG_RUNTIME_DIR", folder_.path().toUtf8());
        application_ = std::make_unique<QApplication>(argumentCount_, &program_);
        theme::apply();
    }

    [[nodiscard]] QString pathOf(const QString& name) const { return folder_.filePath(name); }

private:
    QTemporaryDir folder_;
    int argumentCount_ = 1;
    std::string name_ = "plots";
    char* program_ = name_.data();
    std::unique_ptr<QApplication> application_;
};

}  // namespace weft::ui::test
