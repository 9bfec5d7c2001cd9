#include "core/project/sha256.hpp"

#include <fmt/core.h>
#include <openssl/sha.h>

#include <array>

#include "core/io/errors.hpp"

namespace weft::store {

std::string sha256Of(std::string_view bytes) {
    std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
    if (SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), digest.data()) ==
        nullptr) {
        throw RunFailure("the system's OpenSSL cannot compute SHA-256");
    }
    std::string text;
    for (const unsigned char byte : digest) text += fmt::format("{:02x}", byte);
    return text;
}

}  // namespace weft::store
