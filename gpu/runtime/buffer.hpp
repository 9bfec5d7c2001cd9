#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>

#include "gpu/runtime/stream.hpp"

namespace weft::gpu {

using Allocation = std::unique_ptr<void, cudaError_t (*)(void*)>;

/// Both throw a RunFailure that names the purpose and the size. Zero items allocate nothing.
Allocation allocateOnDevice(std::size_t count, std::size_t itemBytes, const char* purpose);
Allocation allocatePinned(std::size_t count, std::size_t itemBytes, const char* purpose);

/// Queues a copy in any direction. Throws if it would overrun `room` bytes.
void copyBytes(Stream& stream, void* to, std::size_t room, const void* from, std::size_t bytes);

/// Memory of the current device, not initialised. Copies are queued on the stream.
template <class T>
class DeviceBuffer {
    static_assert(std::is_trivially_copyable_v<T>);

public:
    DeviceBuffer(std::size_t count, const char* purpose)
        : memory_(allocateOnDevice(count, sizeof(T), purpose)), size_(count) {}

    DeviceBuffer(Stream& stream, std::span<const T> values, const char* purpose)
        : DeviceBuffer(values.size(), purpose) {
        upload(stream, values);
    }

    [[nodiscard]] T* data() const { return static_cast<T*>(memory_.get()); }
    [[nodiscard]] std::size_t size() const { return size_; }

    /// Unless `values` are pinned, they may change as soon as this returns.
    void upload(Stream& stream, std::span<const T> values) {
        copyBytes(stream, data(), size_ * sizeof(T), values.data(), values.size_bytes());
    }

    /// `values` are valid after the stream is synchronised.
    void download(Stream& stream, std::span<T> values) const {
        copyBytes(stream, values.data(), values.size_bytes(), data(), size_ * sizeof(T));
    }

    void clear(Stream& stream) {
        if (size_ == 0) return;
        stream.check(cudaMemsetAsync(data(), 0, size_ * sizeof(T), stream.handle()), "clearing memory");
    }

    void copyFrom(Stream& stream, const DeviceBuffer& other) {
        copyBytes(stream, data(), size_ * sizeof(T), other.data(), other.size() * sizeof(T));
    }

private:
    Allocation memory_;
    std::size_t size_;
};

/// Host memory that the device copies to and from at full speed.
template <class T>
class PinnedBuffer {
    static_assert(std::is_trivially_copyable_v<T>);

public:
    PinnedBuffer(std::size_t count, const char* purpose)
        : memory_(allocatePinned(count, sizeof(T), purpose)), size_(count) {}

    [[nodiscard]] std::span<T> span() const { return {static_cast<T*>(memory_.get()), size_}; }

private:
    Allocation memory_;
    std::size_t size_;
};

}  // namespace weft::gpu
