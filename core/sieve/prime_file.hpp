#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "core/io/atomic_file.hpp"

namespace weft::sieve {

enum class PrimeFormat {
    Text,  ///< one a line
    Npy,   ///< NumPy's uint64
};

/// Takes primes as they come. The file appears, whole, at commit. Every failure throws RunFailure.
class PrimeFile {
public:
    PrimeFile(const std::filesystem::path& file, PrimeFormat format);

    void append(std::span<const std::uint64_t> primes);
    void commit();

private:
    AtomicFile file_;
    PrimeFormat format_;
    std::uint64_t count_ = 0;
    std::string text_;
};

}  // namespace weft::sieve
