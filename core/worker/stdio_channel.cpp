#include "core/worker/stdio_channel.hpp"

#include <fcntl.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace weft::worker {
namespace {

constexpr int kInput = 0;
constexpr int kOutput = 1;
constexpr int kError = 2;

/// Windows counts bytes in an int.
unsigned oneCallOf(std::size_t size) {
    return static_cast<unsigned>(std::min(size, std::size_t{1} << 30));
}

}  // namespace

StdioChannel::StdioChannel() : output_(dup(kOutput)) {
    dup2(kError, kOutput);
#ifdef _WIN32
    _setmode(kInput, _O_BINARY);
    _setmode(output_, _O_BINARY);
#else
    std::signal(SIGPIPE, SIG_IGN);
#endif
#ifdef F_SETPIPE_SZ
    // A frame of 256 x 256 vertices then crosses in one wake-up of the client rather than sixteen.
    fcntl(output_, F_SETPIPE_SZ, 1 << 20);
#endif
}

std::size_t StdioChannel::read(std::span<char> buffer) {
    for (;;) {
        const auto count = ::read(kInput, buffer.data(), oneCallOf(buffer.size()));
        if (count >= 0) return count;
        if (errno != EINTR) return 0;
    }
}

bool StdioChannel::write(std::string_view bytes) {
    while (!bytes.empty()) {
        const auto count = ::write(output_, bytes.data(), oneCallOf(bytes.size()));
        if (count < 0 && errno != EINTR) return false;
        if (count > 0) bytes.remove_prefix(count);
    }
    return true;
}

void StdioChannel::hangUp(ExitStatus status) {
    std::fflush(stdout);
    std::_Exit(static_cast<int>(status));
}

}  // namespace weft::worker
