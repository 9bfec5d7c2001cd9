#include "core/project/entry_store.hpp"

#include <fmt/core.h>

#include <map>

#include "core/io/errors.hpp"
#include "core/project/limits.hpp"
#include "core/project/portable_name.hpp"
#include "core/project/sha256.hpp"

namespace weft::store {
namespace {

/// The names under which objects in memory were saved.
class SavedNames {
public:
    /// Empty if it is not known.
    std::string find(const Origin& origin) {
        const std::scoped_lock lock(mutex_);
        const auto found = objects_.find(origin.object.get());
        if (found == objects_.end() || found->second.alive.expired()) return "";
        return found->second.names[origin.part];
    }

    void remember(const Origin& origin, const std::string& name) {
        const std::scoped_lock lock(mutex_);
        std::erase_if(objects_, [](const auto& each) { return each.second.alive.expired(); });
        Known& known = objects_[origin.object.get()];
        known.alive = origin.object;
        known.names[origin.part] = name;
    }

private:
    struct Known {
        std::weak_ptr<const void> alive;  ///< for a later object may have the same address
        std::map<std::uint64_t, std::string> names;
    };

    std::mutex mutex_;
    std::map<const void*, Known> objects_;
};

}  // namespace

void EntryStore::copy(const std::shared_ptr<const Archive>& archive, const std::string& name) {
    // Unzipping the new file must be harmless, whatever names the old one had.
    if (name.find('/') == std::string::npos || !isPortablePath(name))
        archive->refuseEntry(name, "no entry may have that name");
    if (reuse(name)) return;
    archive->check(name);
    addPacked(archive, name);
}

std::string EntryStore::make(const EntryKind& kind, const Origin& origin,
                             std::function<std::string()> bytes) {
    static SavedNames saved;
    std::string name = saved.find(origin);
    if (!name.empty() && reuse(name)) return name;

    const std::string made = bytes();
    if (made.size() > kLargestEntry)
        throw BadInput(fmt::format("it is over the limit of {} MiB", kLargestEntry / kMiB));
    name = kind.folder + sha256Of(made) + kind.ending;
    saved.remember(origin, name);
    if (!reuse(name)) add({name, std::move(bytes), made.size(), kind.mayDeflate && isWorthDeflating(made)});
    return name;
}

bool EntryStore::reuse(const std::string& name) {
    if (!names_.contains(name) && sound_.contains(name)) addPacked(replaced_, name);
    return names_.contains(name);
}

void EntryStore::addPacked(const std::shared_ptr<const Archive>& archive, const std::string& name) {
    const std::optional<Packing> packing = archive->find(name);
    add({name, [archive, name] { return archive->readPacked(name); }, packing.value().size, false, packing});
}

void EntryStore::add(NewEntry entry) {
    names_.insert(entry.name);
    entries_.push_back(std::move(entry));
}

}  // namespace weft::store
