#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>
#include <vector>

namespace weft::toy {

struct Ended {
    int status = 0;  ///< the exit status, or minus the signal that ended it
    std::string out;
    std::string err;
};

/// A program on pipes. It is killed if it is still running on destruction.
class ChildProcess {
public:
    /// With `onTerminal`, standard error is a pseudo-terminal.
    ChildProcess(std::vector<std::string> command, const std::filesystem::path& folder,
                 bool onTerminal = false);
    ~ChildProcess();
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;

    void write(const std::string& bytes) const;
    void closeInput();
    void interrupt() const;

    /// Reads until the words have appeared on either output. Throws if the program ends first.
    void awaitText(const std::string& words);
    Ended awaitEnd();

private:
    /// False once both outputs have ended. Throws after a minute's silence.
    bool readSome();

    pid_t pid_ = -1;
    int input_ = -1;
    int out_ = -1;
    int err_ = -1;
    Ended ended_;
};

}  // namespace weft::toy
