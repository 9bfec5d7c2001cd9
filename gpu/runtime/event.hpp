#pragma once

#include "gpu/runtime/stream.hpp"

namespace weft::gpu {

/// A point in a stream's work, to wait for or to measure from.
class Event {
public:
    explicit Event(Stream& stream) : stream_(stream) {
        cudaEvent_t event = nullptr;
        stream_.check(cudaEventCreate(&event), "creating an event");
        handle_.reset(event);
    }

    /// Moves it to the end of what is queued.
    void record() { stream_.check(cudaEventRecord(handle_.get(), stream_.handle()), "recording an event"); }
    void await() { stream_.check(cudaEventSynchronize(handle_.get()), "waiting for the device"); }

    /// By the device's clock. Waits for this event.
    [[nodiscard]] double secondsSince(const Event& earlier) {
        await();
        float milliseconds = 0;
        stream_.check(cudaEventElapsedTime(&milliseconds, earlier.handle_.get(), handle_.get()), "timing");
        return milliseconds / 1000.0;
    }

private:
    Stream& stream_;
    std::unique_ptr<CUevent_st, cudaError_t (*)(cudaEvent_t)> handle_{nullptr, cudaEventDestroy};
};

}  // namespace weft::gpu
