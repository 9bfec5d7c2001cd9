#pragma once

#include "core/io/errors.hpp"

namespace weft::ui {

/// The user has asked an export to stop. It is no std::runtime_error, so it passes by handlers of failures.
class Cancelled : public std::exception {};

/// This machine lacks what an export needs. The message says how to get it.
class Unavailable : public RunFailure {
public:
    using RunFailure::RunFailure;
};

}  // namespace weft::ui
