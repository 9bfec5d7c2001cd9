#pragma once

// Contact is written once, for a *team*: all threads of a GPU, or all cores of a CPU. A team consists of
// *crews*, which are blocks or tasks. Each crew appends to its own section of a list, because one counter for
// all would be the bottleneck.
//
//   team.work(effort, lengths, job)  has each crew do job(crew), and waits for all. It stores each crew's
//                                    lengths unless that is null, and returns their maxima and all flags.
//   team.finish(effort, job)         is the same for the last job, without waiting.
//   crew.forEach(count, body)        calls body(item) for the crew's share of the items.
//   crew.forEachIn(list, ways, fetch, body)
//                                    calls body(fetch(place), place, way) for its share of the entries, each
//                                    in `ways` ways. It may fetch early, and more than it uses.
//   crew.forEachOwn(which, body)     calls body(index) for all that the crew has appended to a section in
//   this job. crew.append(which, count)        lengthens one of its two sections, and returns the old length.
//   crew.raise(flags)
//
// `effort` is roughly in nanoseconds of one core, and tells a CPU whether to use more.

#include <cstdint>

#if defined(__CUDACC__)
#define WEFT_TEAM __device__ __forceinline__
#else
#include <atomic>
#include <bit>
#define WEFT_TEAM inline
#endif

namespace weft::cloth {

/// Of a crew's sections in two lists.
struct alignas(8) Lengths {
    std::uint32_t of[2];
};

struct alignas(16) Tally {
    Lengths longest;
    std::uint32_t flags;
};

struct ListExtent {
    const Lengths* lengths;  ///< [crew]
    int which;
    std::uint32_t longest;
    std::uint32_t room;  ///< in each section
};

#if defined(__CUDACC__)

template <class T>
WEFT_TEAM void addShared(T& sum, T value) {
    atomicAdd(&sum, value);
}

WEFT_TEAM std::uint32_t swapShared(std::uint32_t& place, std::uint32_t value) {
    return atomicExch(&place, value);
}

WEFT_TEAM void markShared(std::uint32_t& flags, std::uint32_t bits) {
    if ((flags & bits) != bits) atomicOr(&flags, bits);
}

template <class T>
WEFT_TEAM void lowerShared(T& least, T value) {
    if (value < least) atomicMin(&least, value);
}

WEFT_TEAM void raiseShared(std::uint32_t& most, std::uint32_t value) {
    atomicMax(&most, value);
}

WEFT_TEAM std::uint32_t bitCount(std::uint32_t bits) {
    return static_cast<std::uint32_t>(__popc(bits));
}

WEFT_TEAM std::uint32_t lowestBit(std::uint32_t bits) {
    return static_cast<std::uint32_t>(__ffs(static_cast<int>(bits)) - 1);
}

#else

template <class T>
void addShared(T& sum, T value) {
    std::atomic_ref(sum).fetch_add(value, std::memory_order_relaxed);
}

inline std::uint32_t swapShared(std::uint32_t& place, std::uint32_t value) {
    return std::atomic_ref(place).exchange(value, std::memory_order_relaxed);
}

inline void markShared(std::uint32_t& flags, std::uint32_t bits) {
    const std::atomic_ref shared(flags);
    if ((shared.load(std::memory_order_relaxed) & bits) != bits)
        shared.fetch_or(bits, std::memory_order_relaxed);
}

template <class T>
void lowerShared(T& least, T value) {
    const std::atomic_ref shared(least);
    T seen = shared.load(std::memory_order_relaxed);
    while (value < seen && !shared.compare_exchange_weak(seen, value, std::memory_order_relaxed)) {
    }
}

inline void raiseShared(std::uint32_t& most, std::uint32_t value) {
    const std::atomic_ref shared(most);
    std::uint32_t seen = shared.load(std::memory_order_relaxed);
    while (value > seen && !shared.compare_exchange_weak(seen, value, std::memory_order_relaxed)) {
    }
}

inline std::uint32_t bitCount(std::uint32_t bits) {
    return static_cast<std::uint32_t>(std::popcount(bits));
}

inline std::uint32_t lowestBit(std::uint32_t bits) {
    return static_cast<std::uint32_t>(std::countr_zero(bits));
}

#endif

/// Calls body(item, crew) for each of `count` items, which take about `effort` each. Returns the flags
/// raised.
template <class Team, class Body>
WEFT_TEAM std::uint32_t forAll(Team& team, std::uint32_t count, float effort, const Body& body) {
    const auto job = [&](typename Team::Crew& crew) {
        crew.forEach(count, [&](std::uint32_t item) { body(item, crew); });
    };
    return team.work(effort * static_cast<float>(count), nullptr, job).flags;
}

}  // namespace weft::cloth
