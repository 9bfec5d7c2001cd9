#pragma once

#include <vector>

#include "core/cloth/prepare/geometry.hpp"

namespace weft::cloth {

struct PinGroup {
    std::vector<std::uint32_t> nodes;
    Motion motion;
    std::string name;  ///< its path in the parameters
    Point pivot{};     ///< m
};

struct Pins {
    std::vector<PinGroup> groups;  ///< a node that several pins name follows the last
    std::vector<bool> pinned;      ///< [node]
};

/// Throws BadInput if a pin names no part of its cloth.
Pins resolvePins(const Geometry& geometry, const Setup& setup, const Log& log);

}  // namespace weft::cloth
