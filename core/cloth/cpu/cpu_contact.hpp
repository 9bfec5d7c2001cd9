#pragma once

#include <algorithm>
#include <vector>

#include "core/cloth/contact/store.hpp"
#include "core/cloth/contact/team.hpp"

namespace weft::cloth {

struct HostMemory {
    template <class T>
    using Array = std::vector<T>;

    template <class T>
    [[nodiscard]] Array<T> copyOf(const std::vector<T>& values) const {
        return values;
    }

    template <class T>
    [[nodiscard]] Array<T> zeros(std::size_t count) const {
        return Array<T>(count);
    }

    template <class T>
    void copy(T* to, const T* from, std::size_t count) const {
        std::copy_n(from, count, to);
    }
};

using CpuContactStore = ContactStore<HostMemory>;

CpuContactStore makeCpuContactStore(const ContactModel& model);
void resolveOnCpu(const ContactBatch& batch, ContactProgress& progress);

struct NearPair {
    NodeSet nodes;
    PairKind kind;
    float distance;
    float along;  ///< how far its nearest point lies from the first node towards the second
};

/// The pairs that are nearer than their gaps where the model's paths start.
std::vector<NearPair> findOverlaps(const ContactModel& model);

}  // namespace weft::cloth
