#pragma once

#include <QString>

namespace weft::ui {

/// Call before the application object exists.
void requestOpenGl();

/// Empty if the display offers OpenGL 3.3.
QString whyNoOpenGl();

}  // namespace weft::ui
