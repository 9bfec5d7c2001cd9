#pragma once

#include <gmock/gmock.h>

#include <filesystem>
#include <initializer_list>
#include <string>
#include <string_view>

#include "tests/cloth/backend_test.hpp"

namespace weft::cloth {

constexpr double kThickness = 0.001;  // m: the default

/// A value as an experiment file has it.
struct Written {
    Written(double number);
    Written(int number) : text(std::to_string(number)) {}
    Written(const Point& point);
    Written(std::string json) : text(std::move(json)) {}
    Written(const char* json) : text(json) {}

    std::string text;
};

/// The pattern with a value in place of each `$`.
std::string filled(std::string_view pattern, std::initializer_list<Written> values);

/// An entry of `pins` that holds a whole cloth.
std::string pinAll(const std::string& keys = "[]");

/// Runs an experiment as a user writes it, and quotes it with any failure.
class ContactTrial : public Trial {
public:
    ContactTrial(const std::string& experiment, const Backend& backend,
                 const std::filesystem::path& folder = ".");

    /// The frames' interval fits no batch, so most of them lie between two.
    static constexpr double kInterval = 1 / 97.3;

    /// Goes on until `end`, and returns how many frames had a crossing.
    int crossedFramesUntil(double end, double interval = kInterval);
    /// Likewise, and stops at the first crossing or warning.
    testing::AssertionResult runsCleanlyUntil(double end, double interval = kInterval);
    /// Goes on for a while, and returns the farthest that any vertex strays meanwhile.
    double stirOver(double duration);
    /// Goes on with the setup as `edit` leaves it.
    void change(const std::function<void(ClothScene&)>& edit);

    /// These are of the last frame. A mean gives each triangle the same weight.
    [[nodiscard]] Point centreOf(std::size_t cloth) const;
    [[nodiscard]] double pressureOn(std::size_t cloth) const;
    [[nodiscard]] double topSpeed() const;
    [[nodiscard]] double lowest() const;
    [[nodiscard]] double highest() const;

private:
    ContactTrial(ClothScene setup, const Backend& backend, const std::string& experiment);

    [[nodiscard]] double meanOver(std::size_t cloth,
                                  const std::function<double(std::uint32_t)>& valueAt) const;

    ClothScene setup_;
    testing::ScopedTrace trace_;
};

}  // namespace weft::cloth
