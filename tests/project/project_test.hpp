#pragma once

#include <map>

#include "core/io/paths.hpp"
#include "core/project/archive_writer.hpp"
#include "core/project/inputs.hpp"
#include "core/project/project_file.hpp"
#include "core/project/project_json.hpp"
#include "tests/app/program_test.hpp"
#include "tests/io/scratch_folder.hpp"
#include "tests/project/sample_project.hpp"

namespace weft {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using toy::refusalOf;
using toy::Words;

/// Saves and opens projects in a scratch folder, and runs programs there.
class ProjectTest : public toy::ProgramTest {
protected:
    using Entries = std::map<std::string, std::string>;

    explicit ProjectTest(std::string program = "/usr/bin/env") : ProgramTest(std::move(program)) {}

    [[nodiscard]] std::filesystem::path cache() const { return path() / "cache"; }
    [[nodiscard]] Project open(const std::string& name = "a.weft") const {
        return openProject(path() / name, cache());
    }
    Words save(const Project& project, const std::string& name = "a.weft") {
        return saveProject(path() / name, project, sample::kinds());
    }

    /// Of a program that must succeed.
    std::string outputOf(Words arguments) {
        const toy::Ended ended = run(std::move(arguments));
        EXPECT_EQ(ended.status, 0) << ended.out << ended.err;
        return ended.out;
    }

    [[nodiscard]] Entries entriesOf(const std::string& name = "a.weft") const {
        const store::OpenedProject opened = store::readProject(path() / name);
        Entries entries{{store::kJsonEntry, opened.archive->read(store::kJsonEntry)}};
        for (const std::string& entry : opened.entries) entries[entry] = opened.archive->read(entry);
        return entries;
    }

    void writeZip(const Entries& entries, const std::string& name = "a.weft") {
        std::vector<store::NewEntry> all;
        for (const auto& entry : entries)
            all.push_back({entry.first, [&entry] { return entry.second; }, entry.second.size()});
        store::writeArchive(path() / name, all);
    }

    /// Flips a bit amid an entry of a.weft, as a bad disk would.
    void damage(const std::string& entry) {
        const std::string packed = store::Archive(path() / "a.weft").readPacked(entry);
        std::string bytes = contentsOf("a.weft");
        bytes.at(bytes.find(packed) + packed.size() / 2) ^= 4;
        write("a.weft", bytes);
    }

    /// The text at a JSON pointer in a.weft's project.json.
    [[nodiscard]] std::string entryAt(const std::string& pointer) const {
        return parseJson(store::Archive(path() / "a.weft").read(store::kJsonEntry))
            .at(Json::json_pointer(pointer));
    }
};

}  // namespace weft
