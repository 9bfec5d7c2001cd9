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
        const std::string bytes = encode(report);
        const std::lock_guard lock(mutex_);
        if (!clientGone_ && !channel_.write(bytes)) clientGone_ = true;
    }

    [[nodiscard]] bool clientGone() const { return clientGone_; }

private:
    Channel& channel_;
    std::mutex mutex_;
    std::atomic<bool> clientGone_ = false;
};

}  // namespace weft::worker
