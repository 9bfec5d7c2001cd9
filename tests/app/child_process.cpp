#include "tests/app/child_process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <stdexcept>
#include <utility>

namespace weft::toy {
namespace {

constexpr int kPatienceMs = 60'000;

struct Ends {
    int reading;
    int writing;
};

Ends newPipe() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::runtime_error("cannot make a pipe");
    return {ends[0], ends[1]};
}

Ends newTerminal() {
    const int master = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    if (master < 0 || grantpt(master) != 0 || unlockpt(master) != 0) {
        throw std::runtime_error("cannot make a terminal");
    }
    return {master, open(ptsname(master), O_RDWR | O_NOCTTY | O_CLOEXEC)};
}

void closeOnce(int& descriptor) {
    if (descriptor >= 0) close(std::exchange(descriptor, -1));
}

void drain(int& descriptor, std::string& text) {
    std::array<char, 1 << 16> buffer{};
    const ssize_t count = read(descriptor, buffer.data(), buffer.size());
    if (count > 0) {
        text.append(buffer.data(), count);
    } else {
        closeOnce(descriptor);
    }
}

}  // namespace

ChildProcess::ChildProcess(std::vector<std::string> command, const std::filesystem::path& folder,
                           bool onTerminal) {
    std::vector<char*> argv(command.size() + 1, nullptr);
    for (std::size_t i = 0; i < command.size(); ++i) argv[i] = command[i].data();
    const Ends input = newPipe();
    const Ends out = newPipe();
    const Ends err = onTerminal ? newTerminal() : newPipe();
    pid_ = fork();
    if (pid_ < 0) throw std::runtime_error("cannot start a process");
    if (pid_ == 0) {
        dup2(input.reading, STDIN_FILENO);
        dup2(out.writing, STDOUT_FILENO);
        dup2(err.writing, STDERR_FILENO);
        if (chdir(folder.c_str()) == 0) execv(argv[0], argv.data());
        _exit(127);
    }
    for (const int childsEnd : {input.reading, out.writing, err.writing}) close(childsEnd);
    input_ = input.writing;
    out_ = out.reading;
    err_ = err.reading;
}

ChildProcess::~ChildProcess() {
    if (pid_ > 0 && kill(pid_, SIGKILL) == 0) waitpid(pid_, nullptr, 0);
    for (int* descriptor : {&input_, &out_, &err_}) closeOnce(*descriptor);
}

void ChildProcess::write(const std::string& bytes) const {
    if (::write(input_, bytes.data(), bytes.size()) != std::ssize(bytes))
        throw std::runtime_error("cannot write");
}

void ChildProcess::closeInput() {
    closeOnce(input_);
}

void ChildProcess::interrupt() const {
    if (pid_ > 0) kill(pid_, SIGINT);
}

bool ChildProcess::readSome() {
    if (out_ < 0 && err_ < 0) return false;
    std::array<pollfd, 2> outputs{{{out_, POLLIN, 0}, {err_, POLLIN, 0}}};
    if (poll(outputs.data(), outputs.size(), kPatienceMs) == 0)
        throw std::runtime_error("the program is silent");
    if (outputs[0].revents != 0) drain(out_, ended_.out);
    if (outputs[1].revents != 0) drain(err_, ended_.err);
    return true;
}

void ChildProcess::awaitText(const std::string& words) {
    while (ended_.out.find(words) == std::string::npos && ended_.err.find(words) == std::string::npos) {
        if (!readSome())
            throw std::runtime_error("the program ended without saying " + words + ": " + ended_.err);
    }
}

Ended ChildProcess::awaitEnd() {
    while (readSome()) continue;
    int status = 0;
    waitpid(std::exchange(pid_, -1), &status, 0);
    ended_.status = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
    return ended_;
}

}  // namespace weft::toy
