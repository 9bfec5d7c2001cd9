#include "ui/session/pin_edit.hpp"

#include <algorithm>

#include "core/experiment/parameter_path.hpp"
#include "ui/session/document.hpp"

namespace weft::ui {
namespace {

constexpr const char* kVertices = "vertices";

const ScenePart* partOf(const Scene& scene, std::uint32_t vertex) {
    for (const ScenePart& part : scene.parts) {
        if (vertex >= part.firstVertex && vertex - part.firstVertex < part.vertexCount) return &part;
    }
    return nullptr;
}

/// `pins` without the vertices that `matches` picks, and without entries that this leaves empty.
template <class Predicate>
Json without(const Json& pins, Predicate matches) {
    Json kept = Json::array();
    for (Json entry : pins) {
        if (entry.contains(kVertices)) {
            auto& vertices = entry[kVertices].get_ref<Json::array_t&>();
            if (std::erase_if(vertices, matches) > 0 && vertices.empty()) continue;
        }
        kept.push_back(std::move(entry));
    }
    return kept;
}

/// A pin with nothing but vertices stands still, so one more vertex can join it.
bool isPlain(const Json& entry) {
    const auto isSet = [](const Json& member) { return !member.empty(); };
    return entry.contains(kVertices) && std::count_if(entry.begin(), entry.end(), isSet) == 1;
}

}  // namespace

PinChange togglePin(Document& document, const Scene& scene, std::uint32_t vertex, bool shownPinned) {
    const ScenePart* part = partOf(scene, vertex);
    const auto& resolved = document.resolved();
    if (part == nullptr || part->pinList.empty() || !resolved) return PinChange::Impossible;
    const Json* pins = valueAt(*resolved, part->pinList);
    if (pins == nullptr) return PinChange::Impossible;

    const Json released = without(*pins, [&](const Json& listed) {
        const auto local = listed.get<std::uint64_t>();
        return local < part->vertexCount &&
               scene.weldedTo[part->firstVertex + local] == scene.weldedTo[vertex];
    });
    if (released != *pins) {
        document.edit(part->pinList, released);
        return PinChange::Released;
    }
    if (shownPinned) return PinChange::HeldOtherwise;

    Json extended = *pins;
    const auto plain = std::find_if(extended.begin(), extended.end(), isPlain);
    Json& entry = plain == extended.end() ? extended.emplace_back() : *plain;
    entry[kVertices].push_back(vertex - part->firstVertex);
    document.edit(part->pinList, extended);
    return PinChange::Pinned;
}

}  // namespace weft::ui
