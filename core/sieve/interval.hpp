#pragma once

#include <cstdint>

namespace weft::sieve {

/// Whole numbers, both ends included. Never empty, and it may hold all 2^64 of them.
struct Interval {
    std::uint64_t first = 0;
    std::uint64_t last = 0;

    /// One less than the count of numbers, which need not fit 64 bits.
    [[nodiscard]] std::uint64_t span() const { return last - first; }

    /// The first `length` numbers, or all if there are fewer.
    [[nodiscard]] Interval head(std::uint64_t length) const {
        return {first, span() < length ? last : first + length - 1};
    }

    bool operator==(const Interval&) const = default;
};

/// Visits consecutive pieces of `length` numbers for as long as `visit` returns true, and says if it always
/// did.
template <class Visit>
bool forEachPiece(Interval whole, std::uint64_t length, const Visit& visit) {
    while (true) {
        const Interval piece = whole.head(length);
        if (!visit(piece)) return false;
        if (piece.last == whole.last) return true;
        whole.first = piece.last + 1;
    }
}

}  // namespace weft::sieve
