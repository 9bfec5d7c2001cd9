#include "core/project/json_fields.hpp"

#include <cmath>

namespace weft::store {
namespace {

constexpr const char* kSpelledNumber = "$number";

}  // namespace

Json withNumbersSpelled(Json value) {
    if (value.is_structured()) {
        for (Json& member : value) member = withNumbersSpelled(std::move(member));
    }
    const double number = value.is_number_float() ? value.get<double>() : 0;
    if (std::isfinite(number)) return value;
    return {{kSpelledNumber, std::isnan(number) ? "nan" : number > 0 ? "inf" : "-inf"}};
}

Json withNumbersRestored(Json value) {
    if (value.size() == 1 && value.contains(kSpelledNumber)) {
        const Json& word = value.front();
        if (word == "nan") return std::numeric_limits<double>::quiet_NaN();
        if (word == "inf") return std::numeric_limits<double>::infinity();
        if (word == "-inf") return -std::numeric_limits<double>::infinity();
    }
    if (value.is_structured()) {
        for (Json& member : value) member = withNumbersRestored(std::move(member));
    }
    return value;
}

}  // namespace weft::store
