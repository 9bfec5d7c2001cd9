#include "tests/cloth/contact_trial.hpp"

#include <fmt/format.h>

#include <span>
#include <stdexcept>

#include "tests/cloth/crossing_count.hpp"
#include "tests/cloth/setup_text.hpp"

namespace weft::cloth {

Written::Written(double number) : text(fmt::format("{}", number)) {}

Written::Written(const Point& point) : text(fmt::format("[{}]", fmt::join(point, ", "))) {}

std::string filled(std::string_view pattern, std::initializer_list<Written> values) {
    if (std::ranges::count(pattern, '$') != std::ssize(values))
        throw std::invalid_argument("The values do not fit " + std::string(pattern));
    std::string text;
    const Written* next = values.begin();
    for (const char letter : pattern) text += letter == '$' ? (next++)->text : std::string(1, letter);
    return text;
}

std::string pinAll(const std::string& keys) {
    return filled(R"({"box": [[-100, -100, -100], [100, 100, 100]], "keys": $})", {keys});
}

ContactTrial::ContactTrial(const std::string& experiment, const Backend& backend,
                           const std::filesystem::path& folder)
    : ContactTrial(setupFrom(experiment, folder), backend, experiment) {}

ContactTrial::ContactTrial(ClothScene setup, const Backend& backend, const std::string& experiment)
    : Trial(setup, backend),
      setup_(std::move(setup)),
      trace_(__FILE__, __LINE__, Json::parse(experiment).dump()) {
    at(0);
}

int ContactTrial::crossedFramesUntil(double end, double interval) {
    int crossed = 0;
    while (frame.time < end) {
        at(std::min(end, frame.time + interval));
        crossed += crossingsIn(frame, simulation) > 0 ? 1 : 0;
    }
    return crossed;
}

testing::AssertionResult ContactTrial::runsCleanlyUntil(double end, double interval) {
    while (frame.time < end) {
        at(std::min(end, frame.time + interval));
        const std::size_t crossings = crossingsIn(frame, simulation);
        if (crossings > 0 || !warnings.empty()) {
            return testing::AssertionFailure()
                   << fmt::format("{} crossings at {:.5f} s. {}", crossings, frame.time, warnings);
        }
    }
    return testing::AssertionSuccess();
}

double ContactTrial::stirOver(double duration) {
    const Frame start = frame;
    double farthest = 0;
    while (frame.time < start.time + duration) {
        at(frame.time + kInterval);
        for (std::size_t vertex = 0; vertex < start.positions.size(); ++vertex)
            farthest = std::max(farthest, distance(frame.positions[vertex], start.positions[vertex]));
    }
    return farthest;
}

void ContactTrial::change(const std::function<void(ClothScene&)>& edit) {
    ClothScene edited = setup_;
    edit(edited);
    simulation.change(edited);
    setup_ = std::move(edited);
}

double ContactTrial::meanOver(std::size_t cloth, const std::function<double(std::uint32_t)>& valueAt) const {
    const ScenePart& part = simulation.scene().parts[cloth];
    double sum = 0;
    for (const auto& [a, b, c] :
         std::span(simulation.scene().triangles).subspan(part.firstTriangle, part.triangleCount))
        sum += valueAt(a) + valueAt(b) + valueAt(c);
    return sum / (3.0 * part.triangleCount);
}

Point ContactTrial::centreOf(std::size_t cloth) const {
    Point centre{};
    for (std::size_t axis = 0; axis < 3; ++axis)
        centre[axis] = meanOver(cloth, [&](std::uint32_t vertex) { return frame.positions[vertex][axis]; });
    return centre;
}

double ContactTrial::pressureOn(std::size_t cloth) const {
    return meanOver(cloth, [&](std::uint32_t vertex) { return frame.fields[2][vertex]; });
}

double ContactTrial::topSpeed() const {
    return std::ranges::max(frame.fields[1]);
}

double ContactTrial::lowest() const {
    return std::ranges::min(frame.positions, {}, [](const Point& point) { return point[2]; })[2];
}

double ContactTrial::highest() const {
    return std::ranges::max(frame.positions, {}, [](const Point& point) { return point[2]; })[2];
}

}  // namespace weft::cloth
