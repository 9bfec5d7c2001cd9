#include "core/io/system_file.hpp"

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace weft {

#ifdef _WIN32

SystemFile openToRead(const std::filesystem::path& file) {
    return SystemFile(_wfopen(file.c_str(), L"rbN"));
}

SystemFile createNew(const std::filesystem::path& file) {
    return SystemFile(_wfopen(file.c_str(), L"wbxN"));
}

bool syncToDisk(std::FILE* file) {
    return _commit(_fileno(file)) == 0;
}

#else

SystemFile openToRead(const std::filesystem::path& file) {
    return SystemFile(std::fopen(file.c_str(), "rbe"));
}

SystemFile createNew(const std::filesystem::path& file) {
    return SystemFile(std::fopen(file.c_str(), "wbxe"));
}

bool syncToDisk(std::FILE* file) {
    return fsync(fileno(file)) == 0;
}

#endif

}  // namespace weft
