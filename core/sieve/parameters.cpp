#include "core/sieve/parameters.hpp"

#include "core/sieve/backend.hpp"

namespace weft::sieve {
namespace {

using enum ParameterType;
using enum Presence;

/// A little more than there are below 2^64.
constexpr double kMostPrimes = 4.26e17;

Parameter integer(const char* name, Presence presence, std::uint64_t initial, Range range, const char* help) {
    return {name, Integer, "", help, initial, range, presence};
}

std::vector<Parameter> parameters() {
    return {
        integer("from", Defaulted, 0, {0},
                "The first number of the range. 2e6 and 2^64-1e9 are read exactly"),
        integer("to", Alternative, 2'000'000, {0}, "The last number of the range, up to 2^64-1"),
        integer("nth", Alternative, 1'000'000, {1, kMostPrimes}, "Ends the range at its n-th prime"),
        {"only_count", Boolean, "", "Skips all but the count, which is faster", false},
        integer("modulus", Optional, 4, {2, kLargestModulus},
                "Counts the primes in each residue class. Without it, the race is modulo 4"),
        integer("spiral", Defaulted, 101, {0, 1001},
                "Cells along a side of the Ulam spiral; 0 leaves it out"),
        {.name = "save",
         .type = Choice,
         .help = "Writes the primes to primes.txt or primes.npy in the output folder",
         .initial = "none",
         .choices = {"none", "text", "npy"}},
        integer(
            "segment", Optional, 1'000'000, {1},
            "The most numbers in a segment, which changes only the speed. Without it, they suit the device"),
    };
}

std::vector<Example> examples() {
    return {
        {"two-million", "The sum of the primes below two million", {{"to", 2'000'000}}},
        {"billion", "The primes up to a billion, against li(x)", {{"to", 1'000'000'000}}},
        {"race",
         "Primes of the form 4k + 3 lead those of 4k + 1, but for a moment and near 620,000",
         {{"to", 1'000'000}, {"modulus", 4}}},
        {"millionth", "The millionth prime", {{"nth", 1'000'000}}},
        {"euler-spiral",
         "A spiral from 41, with Euler's n² + n + 41 on a diagonal",
         {{"from", 41}, {"to", 50'000}}},
        {"great-gap",
         "The first gap of more than a thousand",
         {{"from", 1'693'182'318'000'000}, {"to", 1'693'182'319'000'000}}},
        {"last-primes", "The last million numbers of 64 bits", {{"from", "2^64-1e6"}, {"to", "2^64-1"}}},
    };
}

}  // namespace

KindDescription sieveDescription() {
    return {"sieve", "The primes in any range below 2^64: count, sum, twins, gaps and residue classes",
            parameters(), examples()};
}

}  // namespace weft::sieve
