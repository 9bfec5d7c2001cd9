#pragma once

#include "core/worker/channel.hpp"

namespace weft::worker {

/// Takes over standard input and output, in binary. From then on whatever else the process prints,
/// such as a library or a kernel's printf, goes to standard error and cannot corrupt the stream.
class StdioChannel final : public Channel {
public:
    StdioChannel();

    std::size_t read(std::span<char> buffer) override;
    bool write(std::string_view bytes) override;
    /// Ends the process at once, without the destructors that a lost GPU could hang.
    void hangUp(ExitStatus status) override;

private:
    int output_;  ///< open until the process ends, so that the client sees both happen together
};

}  // namespace weft::worker
