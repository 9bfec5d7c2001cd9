#pragma once

#include <atomic>

#include "core/experiment/kind.hpp"

namespace weft::toy {

/// A triangle in free fall from z = 0, with a parameter of every type. Its "fault" strikes after frame 2:
/// warn, print (to standard output), fail, lose_device, exhaust (memory) or hang (deaf to a stop).
/// The result holds "frames", the final "height", and the "parameters" as they were at the end.
Kind toyKind();

/// "cuda:0" is too old and "cuda:1" is usable.
class ToyGpus final : public Gpus {
public:
    [[nodiscard]] DeviceSurvey survey() const override;
    [[nodiscard]] Device open(int index, bool checkEachLaunch) const override;

    bool busy = false;  ///< makes `open` fail
    mutable std::atomic<int> calls = 0;
    mutable std::atomic<bool> checksLaunches = false;
};

}  // namespace weft::toy
