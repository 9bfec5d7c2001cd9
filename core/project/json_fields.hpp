#pragma once

#include <fmt/core.h>

#include <array>
#include <limits>
#include <optional>
#include <type_traits>
#include <vector>

#include "core/data/quantity.hpp"
#include "core/experiment/json.hpp"
#include "core/experiment/parameter_text.hpp"
#include "core/io/errors.hpp"

// Between structs and JSON. One list of a struct's fields serves both directions:
//     void fields(auto& field, Is<Paper> auto& paper) { field("width", paper.width); ... }
// Reading skips unknown members and leaves missing ones at their defaults, which lets the format grow.

namespace weft::store {

template <class Value, class Type>
concept Is = std::is_same_v<std::remove_const_t<Value>, Type>;

void fields(auto& field, Is<Quantity> auto& quantity) {
    field("name", quantity.name);
    field("unit", quantity.unit);
    field("plot", quantity.plot);
    field("logarithmic", quantity.logarithmic);
}

/// The stored names of an enumeration's values.
template <class Enum>
std::vector<std::pair<Enum, std::string>> enumNames();

/// Its message starts with the dotted path of the value.
class FieldError : public BadInput {
public:
    FieldError(const std::string& path, const std::string& cause)
        : BadInput(path + " " + cause), pathless_(path.empty()) {}
    FieldError(const std::string& parent, const FieldError& inner)
        : BadInput(parent + (inner.pathless_ ? "" : ".") + inner.what()) {}

private:
    bool pathless_ = false;
};

inline void expect(bool holds, const Json& value, std::string_view kind) {
    if (!holds) throw FieldError("", fmt::format("is {}, but must be {}", briefText(value), kind));
}

/// JSON has no numbers for NaN and the infinities, so they are written as {"$number": "nan"}.
Json withNumbersSpelled(Json value);
Json withNumbersRestored(Json value);

/// `Self` adds overloads of `write` for types of its own.
template <class Self>
class JsonWriter {
public:
    Json write(const Json& value) { return withNumbersSpelled(value); }
    Json write(const std::string& text) { return text; }

    template <class Item>
    Json write(const std::optional<Item>& item) {
        return item ? self().write(*item) : Json();
    }

    template <class Value>
    Json write(const Value& value) {
        if constexpr (std::is_arithmetic_v<Value>) {
            return withNumbersSpelled(value);
        } else if constexpr (std::is_enum_v<Value>) {
            for (const auto& [each, name] : enumNames<Value>()) {
                if (each == value) return name;
            }
            throw FieldError("a value", "has no name in the project format");
        } else if constexpr (requires { value.begin(); }) {
            Json list = Json::array();
            for (const auto& item : value) list.push_back(self().write(item));
            return list;
        } else {
            Members members{self()};
            fields(members, value);
            return std::move(members.object);
        }
    }

private:
    struct Members {
        Self& writer;
        Json object = Json::object();

        void operator()(const char* name, const auto& member) { object[name] = writer.write(member); }
    };

    Self& self() { return static_cast<Self&>(*this); }
};

/// `Self` adds overloads of `read` for types of its own. Throws FieldError.
template <class Self>
class JsonReader {
public:
    void read(const Json& json, Json& value) { value = withNumbersRestored(json); }

    void read(const Json& json, std::string& text) {
        expect(json.is_string(), json, "text");
        text = json.get<std::string>();
    }

    void read(const Json& json, bool& flag) {
        expect(json.is_boolean(), json, "true or false");
        flag = json.get<bool>();
    }

    void read(const Json& json, double& number) {
        const Json restored = withNumbersRestored(json);
        expect(restored.is_number(), json, "a number");
        number = restored.get<double>();
    }

    template <class Item>
    void read(const Json& json, std::optional<Item>& item) {
        if (!json.is_null()) self().read(json, item.emplace());
    }

    /// Names the allocator, or else Clang would let a constrained overload in `Self` hide this one.
    template <class Item, class Allocator>
    void read(const Json& json, std::vector<Item, Allocator>& items) {
        expect(json.is_array(), json, "a list");
        for (std::size_t i = 0; i < json.size(); ++i)
            readAt(std::to_string(i), json[i], items.emplace_back());
    }

    template <std::size_t Count>
    void read(const Json& json, std::array<double, Count>& numbers) {
        expect(json.is_array() && json.size() == Count, json, std::to_string(Count) + " numbers");
        for (std::size_t i = 0; i < Count; ++i) read(json[i], numbers[i]);
    }

    template <class Value>
    void read(const Json& json, Value& value) {
        if constexpr (std::is_unsigned_v<Value>) {
            const bool fits =
                json.is_number_unsigned() && json.get<std::uint64_t>() <= std::numeric_limits<Value>::max();
            expect(fits, json, "a count");
            value = json.get<Value>();
        } else if constexpr (std::is_enum_v<Value>) {
            std::vector<std::string> names;
            for (const auto& [each, name] : enumNames<Value>()) {
                value = each;
                if (json == name) return;
                names.push_back(name);
            }
            expect(false, json, "one of " + joined(names));
        } else {
            expect(json.is_object(), json, "an object");
            Members members{*this, json};
            fields(members, value);
        }
    }

private:
    struct Members {
        JsonReader& reader;
        const Json& object;

        void operator()(const char* name, auto& member) {
            if (const auto found = object.find(name); found != object.end())
                reader.readAt(name, *found, member);
        }
    };

    void readAt(const std::string& name, const Json& json, auto& value) {
        try {
            self().read(json, value);
        } catch (const FieldError& error) {
            throw FieldError(name, error);
        }
    }

    Self& self() { return static_cast<Self&>(*this); }
};

}  // namespace weft::store
