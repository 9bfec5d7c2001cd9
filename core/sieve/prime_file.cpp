#include "core/sieve/prime_file.hpp"

#include <bit>
#include <charconv>

#include "core/data/npy.hpp"

namespace weft::sieve {
namespace {

static_assert(std::endian::native == std::endian::little);
constexpr std::size_t kLongestLine = 21;

std::string headerFor(std::uint64_t count) {
    return npyHeaderBytes("<u8", {count});
}

}  // namespace

PrimeFile::PrimeFile(const std::filesystem::path& file, PrimeFormat format) : file_(file), format_(format) {
    if (format_ == PrimeFormat::Npy) file_.write(headerFor(0));
}

void PrimeFile::append(std::span<const std::uint64_t> primes) {
    count_ += primes.size();
    if (format_ == PrimeFormat::Npy) {
        file_.write({reinterpret_cast<const char*>(primes.data()), primes.size_bytes()});
        return;
    }
    text_.resize(primes.size() * kLongestLine);
    char* end = text_.data();
    for (const std::uint64_t prime : primes) {
        end = std::to_chars(end, end + kLongestLine, prime).ptr;
        *end++ = '\n';
    }
    file_.write({text_.data(), end});
}

void PrimeFile::commit() {
    if (format_ == PrimeFormat::Npy) {
        file_.seek(0);
        file_.write(headerFor(count_));
    }
    file_.commit();
}

}  // namespace weft::sieve
