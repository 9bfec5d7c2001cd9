#pragma once

#include <stdexcept>

namespace weft {

/// What the user supplied is wrong (exit status 2). The message names the parameter, or the file and line.
class BadInput : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Valid input could not be carried through (exit status 1). What was produced so far is kept.
class RunFailure : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A fault after which this process cannot use its GPU again. A worker reports it and exits.
class DeviceLost : public RunFailure {
public:
    using RunFailure::RunFailure;
};

}  // namespace weft
