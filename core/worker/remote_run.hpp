#pragma once

#include "core/experiment/registry.hpp"
#include "core/worker/job_controls.hpp"
#include "core/worker/outbox.hpp"

namespace weft::worker {

/// Runs one job for a client, sending all of its reports from Started to Finished.
Outcome runRemotely(JobControls& controls, const Registry& registry, const Gpus& gpus, Outbox& outbox);

}  // namespace weft::worker
