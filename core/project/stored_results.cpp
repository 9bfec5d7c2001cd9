#include "core/project/stored_results.hpp"

#include <fmt/core.h>

#include "core/data/npy.hpp"
#include "core/io/errors.hpp"
#include "core/project/frame_format.hpp"

namespace weft::store {
namespace {

template <class Decode>
auto decodeEntry(const Archive& archive, const std::string& entry, const Decode& decode) {
    const std::string bytes = archive.read(entry);
    try {
        return decode(bytes);
    } catch (const BadInput& error) {
        archive.refuseEntry(entry, error.what());
    }
}

Table filled(Table outline, std::vector<Column> columns) {
    if (columns.size() != outline.columns.size()) throw BadInput("it has other columns than are listed");
    for (std::size_t i = 0; i < columns.size(); ++i) {
        Column& column = outline.columns[i];
        if (columns[i].cells.index() != column.cells.index()) {
            throw BadInput(fmt::format("its column {} is not of the type listed", column.quantity.name));
        }
        column.cells = std::move(columns[i].cells);
    }
    return outline;
}

}  // namespace

Table ResultSource::table(const StoredTable& stored) const {
    return decodeEntry(*archive_, stored.entry,
                       [&](std::string_view bytes) { return filled(stored.outline, readNpyColumns(bytes)); });
}

std::shared_ptr<const Scene> ResultSource::scene(const std::string& entry) {
    const std::scoped_lock lock(mutex_);
    std::shared_ptr<const Scene>& scene = scenes_[entry];
    if (!scene) scene = std::make_shared<const Scene>(decodeEntry(*archive_, entry, readScene));
    return scene;
}

Frame ResultSource::frame(const std::string& entry, const Scene& scene) const {
    return decodeEntry(*archive_, entry, [&](std::string_view bytes) { return readFrame(bytes, scene); });
}

StoredResults::StoredResults(Listing listing, std::shared_ptr<ResultSource> source)
    : listing_(std::make_shared<const Listing>(std::move(listing))),
      source_(std::move(source)),
      tables_(listing_->tables.size()) {}

std::vector<Table> StoredResults::outlines() const {
    std::vector<Table> all;
    all.reserve(listing_->tables.size());
    for (const StoredTable& each : listing_->tables) all.push_back(each.outline);
    return all;
}

std::shared_ptr<const Table> StoredResults::table(std::string_view name) const {
    const std::scoped_lock lock(mutex_);
    for (std::size_t i = 0; i < tables_.size(); ++i) {
        const StoredTable& stored = listing_->tables[i];
        if (stored.outline.name != name) continue;
        if (!tables_[i]) tables_[i] = std::make_shared<const Table>(source_->table(stored));
        return tables_[i];
    }
    return nullptr;
}

std::optional<Animation> StoredResults::animation() const {
    if (!listing_->animation) return std::nullopt;
    const std::shared_ptr<const StoredAnimation> stored(listing_, &*listing_->animation);
    const std::shared_ptr<const Scene> scene = source_->scene(stored->scene);
    const auto frameAt = [stored, scene, source = source_](std::uint64_t index) {
        if (index < stored->first || index - stored->first >= stored->frames.size()) {
            throw BadInput(fmt::format("the project does not hold frame {} of this run", index));
        }
        Frame frame = source->frame(stored->frames[index - stored->first], *scene);
        frame.index = index;
        return frame;
    };
    return Animation{scene, stored->first, stored->first + stored->frames.size() - 1, frameAt};
}

}  // namespace weft::store
