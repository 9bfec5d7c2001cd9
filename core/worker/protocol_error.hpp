#pragma once

#include <stdexcept>

namespace weft::worker {

/// Bytes that are not what the protocol allows. A stream cannot be read past them.
class ProtocolError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace weft::worker
