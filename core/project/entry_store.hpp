#pragma once

#include <set>

#include "core/project/archive_writer.hpp"

namespace weft::store {

struct EntryKind {
    const char* folder;
    const char* ending;
    bool mayDeflate;
};

inline constexpr EntryKind kInputEntry{"inputs/", "", true};
inline constexpr EntryKind kTableEntry{"tables/", ".npy", true};
inline constexpr EntryKind kSceneEntry{"scenes/", ".arrays", true};
/// Frames are the bulk of a project, and their doubles hardly shrink.
inline constexpr EntryKind kFrameEntry{"frames/", ".arrays", false};

/// Something in memory that never changes: a part of an object.
struct Origin {
    std::shared_ptr<const void> object;
    std::uint64_t part = 0;
};

/// Gathers the entries of a project that is about to be saved, each once. It reads all that it is given, so
/// what cannot be read throws here, where it can be left out, and not in the middle of writing.
class EntryStore {
public:
    /// `replaced` is the file that the new one replaces, or null; `sound` are its entries, all checked.
    EntryStore(std::shared_ptr<const Archive> replaced, std::set<std::string> sound)
        : replaced_(std::move(replaced)), sound_(std::move(sound)) {}

    /// Adds an entry of another archive, to be copied as it is packed there.
    void copy(const std::shared_ptr<const Archive>& archive, const std::string& name);

    /// Adds what `bytes` makes, and returns the entry's name. The process remembers the name for as long as
    /// the origin lives, so that saving it again takes neither making nor deflating.
    std::string make(const EntryKind& kind, const Origin& origin, std::function<std::string()> bytes);

    [[nodiscard]] const std::vector<NewEntry>& entries() const { return entries_; }

private:
    /// True if it is there already, or could be taken from the replaced file.
    bool reuse(const std::string& name);
    void addPacked(const std::shared_ptr<const Archive>& archive, const std::string& name);
    void add(NewEntry entry);

    std::shared_ptr<const Archive> replaced_;
    std::set<std::string> sound_;
    std::set<std::string> names_;
    std::vector<NewEntry> entries_;
};

}  // namespace weft::store
