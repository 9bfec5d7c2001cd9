#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "core/worker/protocol_error.hpp"

// Values as bytes. A struct's layout is one `fields(wire, value)` function, which serves writing and reading
// alike, so that the two cannot disagree.

namespace weft::worker {

static_assert(std::endian::native == std::endian::little, "numbers are copied to the wire as they are");
static_assert(std::numeric_limits<double>::is_iec559);

/// Numbers and arrays of them, which travel as they lie in memory.
template <class T>
inline constexpr bool kIsRaw = std::is_arithmetic_v<T> && !std::is_same_v<T, bool>;
template <class T, std::size_t N>
inline constexpr bool kIsRaw<std::array<T, N>> = kIsRaw<T>;

class WireWriter {
public:
    explicit WireWriter(std::string& bytes) : bytes_(bytes) {}

    template <class... Values>
    void operator()(const Values&... values) {
        (put(values), ...);
    }

    template <class Enum>
    void choice(Enum value, Enum /*last*/) {
        put(static_cast<std::uint8_t>(value));
    }

private:
    void put(bool value) { put(static_cast<std::uint8_t>(value)); }

    void put(const std::string& text) {
        put(static_cast<std::uint32_t>(text.size()));
        bytes_ += text;
    }

    template <class T>
    void put(const std::vector<T>& values) {
        put(static_cast<std::uint32_t>(values.size()));
        if constexpr (kIsRaw<T>) {
            bytes_.append(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T));
        } else {
            for (const T& value : values) put(value);
        }
    }

    template <class T>
    void put(const std::optional<T>& value) {
        put(value.has_value());
        if (value) put(*value);
    }

    template <class T>
    void put(const T& value) {
        if constexpr (kIsRaw<T>) {
            bytes_.append(reinterpret_cast<const char*>(&value), sizeof value);
        } else {
            fields(*this, const_cast<T&>(value));  // a writer changes no field
        }
    }

    std::string& bytes_;
};

/// Allocates only for bytes that are really there, whatever the counts in them claim.
class WireReader {
public:
    explicit WireReader(std::string_view bytes) : rest_(bytes) {}

    template <class... Values>
    void operator()(Values&... values) {
        (get(values), ...);
    }

    template <class Enum>
    void choice(Enum& value, Enum last) {
        const auto code = read<std::uint8_t>();
        if (code > static_cast<std::uint8_t>(last)) throw ProtocolError("a message holds an unknown choice");
        value = static_cast<Enum>(code);
    }

    template <class T>
    T read() {
        T value{};
        get(value);
        return value;
    }

    std::string_view take(std::uint64_t count) {
        if (count > rest_.size()) throw ProtocolError("a message ends before its contents do");
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(count);
        return taken;
    }

    void expectEnd() const {
        if (!rest_.empty()) throw ProtocolError("a message goes on after its contents");
    }

private:
    static constexpr int kDeepestNesting = 64;

    void get(bool& value) { choice(value, true); }

    void get(std::string& text) { text = take(read<std::uint32_t>()); }

    template <class T>
    void get(std::vector<T>& values) {
        const std::uint64_t count = read<std::uint32_t>();
        if constexpr (kIsRaw<T>) {
            const std::string_view raw = take(count * sizeof(T));
            values.resize(count);
            if (count > 0) std::memcpy(values.data(), raw.data(), raw.size());
        } else {
            if (++depth_ > kDeepestNesting) throw ProtocolError("a message is nested too deeply");
            while (values.size() < count) get(values.emplace_back());
            --depth_;
        }
    }

    template <class T>
    void get(std::optional<T>& value) {
        if (read<bool>()) get(value.emplace());
    }

    template <class T>
    void get(T& value) {
        if constexpr (kIsRaw<T>) {
            std::memcpy(&value, take(sizeof value).data(), sizeof value);
        } else {
            fields(*this, value);
        }
    }

    std::string_view rest_;
    int depth_ = 0;
};

}  // namespace weft::worker
