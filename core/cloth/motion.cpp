#include "core/cloth/motion.hpp"

#include <algorithm>
#include <cmath>

namespace weft::cloth {

Key Motion::at(double time) const {
    const auto next = std::ranges::upper_bound(keys, time, {}, &Key::time);
    const Key last = next == keys.begin() ? Key{} : *std::prev(next);
    if (next == keys.end()) return {time, last.translate, last.rotate};

    const double share = (time - last.time) / (next->time - last.time);
    Key between{time};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        between.translate[axis] = std::lerp(last.translate[axis], next->translate[axis], share);
        between.rotate[axis] = std::lerp(last.rotate[axis], next->rotate[axis], share);
    }
    return between;
}

}  // namespace weft::cloth
