#pragma once

#include <string>

#include "core/experiment/registry.hpp"
#include "core/worker/channel.hpp"

namespace weft::worker {

/// The worker: says Hello, and then obeys commands until its input ends, breaks the protocol, or a GPU is
/// lost.
ExitStatus serve(Channel& channel, const Registry& registry, const Gpus& gpus,
                 const std::string& programVersion);

}  // namespace weft::worker
