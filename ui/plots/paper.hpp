#pragma once

namespace weft::ui {

inline constexpr double kSmallestPaper = 30;   ///< mm, each way
inline constexpr double kLargestPaper = 1200;  ///< mm
inline constexpr double kLowestDpi = 50;
inline constexpr double kHighestDpi = 2400;

}  // namespace weft::ui
