#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "core/experiment/json.hpp"
#include "core/io/errors.hpp"

namespace weft {

class JsonError : public BadInput {
public:
    JsonError(const std::string& cause, std::size_t line) : BadInput(cause), line_(line) {}
    [[nodiscard]] std::size_t line() const { return line_; }

private:
    std::size_t line_;
};

/// Allows comments, and keeps large whole numbers such as 1.8e19 exact. Throws JsonError for bad syntax,
/// for a name repeated in an object, and for nesting deep enough to endanger the stack.
Json parseJson(std::string_view text);

/// On one line unless `indent` is given. Never throws: bytes that are not UTF-8 become U+FFFD.
std::string jsonText(const Json& value, int indent = -1);

}  // namespace weft
