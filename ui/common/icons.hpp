#pragma once

#include <QIcon>

namespace weft::ui {

enum class Icon {
    Weft,
    New,
    Open,
    Save,
    Import,
    Export,
    Undo,
    Redo,
    Keep,
    Home,
    Play,
    Pause,
    Step,
    StepBack,
    Reset,
    Stop,
    Fit,
    Wireframe,
    Add,
    Remove,
    Folded,
    Unfolded,
    Copy,
    Clear,
    Info,
    Warning,
    Error,
};

/// Drawn in code, so sharp at any size and in need of no image plug-in.
QIcon makeIcon(Icon icon);

}  // namespace weft::ui
