#pragma once

#include <atomic>
#include <mutex>

#include "core/worker/channel.hpp"
#include "core/worker/codec.hpp"

namespace weft::worker {

/// Sends whole reports from any thread. It queues nothing: a client that reads slowly slows the sender.
class Outbox {
public:
    explicit Outbox(Channel& channel) : channel_(channel) {}

    void send(const Report& report) {
        const std::lock_guard lock(mutex_);
        bytes_ = encode(report, std::move(bytes_));
        if (!clientGone_ && !channel_.write(bytes_)) clientGone_ = true;
    }

    [[nodiscard]] bool clientGone() const { return clientGone_; }

private:
    Channel& channel_;
    std::mutex mutex_;
    std::string bytes_;  ///< kept for its memory
    std::atomic<bool> clientGone_ = false;
};

}  // namespace weft::worker
