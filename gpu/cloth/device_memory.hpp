#pragma once

#include <vector>

#include "gpu/runtime/buffer.hpp"

namespace weft::cloth {

/// Where a ContactStore keeps its arrays on a GPU.
struct DeviceMemory {
    template <class T>
    using Array = gpu::DeviceBuffer<T>;

    gpu::Stream* stream;

    template <class T>
    [[nodiscard]] Array<T> copyOf(const std::vector<T>& values) const {
        return {*stream, values, "contact"};
    }

    template <class T>
    [[nodiscard]] Array<T> zeros(std::size_t count) const {
        Array<T> array(count, "contact");
        array.clear(*stream);
        return array;
    }

    template <class T>
    void copy(T* to, const T* from, std::size_t count) const {
        gpu::copyBytes(*stream, to, count * sizeof(T), from, count * sizeof(T));
    }
};

}  // namespace weft::cloth
