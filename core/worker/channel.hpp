#pragma once

#include <span>
#include <string_view>

#include "core/worker/messages.hpp"

namespace weft::worker {

/// A worker's two byte streams. One thread reads while another writes.
class Channel {
public:
    virtual ~Channel() = default;

    /// Waits for some bytes and returns how many it stored; 0 at the end.
    virtual std::size_t read(std::span<char> buffer) = 0;
    /// Writes all of them. False if the client has gone.
    virtual bool write(std::string_view bytes) = 0;
    /// Ends the conversation although a thread may be stuck in `read`, in `write` or in a run.
    virtual void hangUp(ExitStatus status) = 0;
};

}  // namespace weft::worker
