#pragma once

#include <condition_variable>
#include <future>
#include <mutex>
#include <stdexcept>

#include "core/worker/codec.hpp"
#include "core/worker/serve.hpp"
#include "tests/experiment/toy_kind.hpp"

namespace weft::worker {

/// A worker with the toy kind on threads of this process, and the client's end of its streams.
class TestClient {
public:
    TestClient()
        : status_(std::async(std::launch::async,
                             [this] { return serve(channel_, registry_, gpus_, "1.2.3"); })) {}
    ~TestClient() { closeInput(); }

    void send(const Command& command) { sendBytes(encode(command)); }

    void sendBytes(const std::string& bytes) {
        const std::lock_guard lock(mutex_);
        input_ += bytes;
        changed_.notify_all();
    }

    void closeInput() {
        const std::lock_guard lock(mutex_);
        closed_ = true;
        changed_.notify_all();
    }

    /// The next report of that type. It and all before it are added to `received`.
    template <class Wanted>
    Wanted await() {
        std::unique_lock lock(mutex_);
        for (;;) {
            while (auto report = output_.next()) {
                received_.push_back(std::move(*report));
                if (const auto* wanted = std::get_if<Wanted>(&received_.back())) return *wanted;
            }
            if (changed_.wait_for(lock, std::chrono::minutes(1)) == std::cv_status::timeout) {
                throw std::runtime_error("the worker is silent");
            }
        }
    }

    template <class Wanted>
    [[nodiscard]] std::vector<Wanted> received() const {
        std::vector<Wanted> all;
        for (const Report& report : received_) {
            if (const auto* wanted = std::get_if<Wanted>(&report)) all.push_back(*wanted);
        }
        return all;
    }

    ExitStatus awaitExit() { return status_.get(); }
    [[nodiscard]] const toy::ToyGpus& gpus() const { return gpus_; }

private:
    class WorkersEnd final : public Channel {
    public:
        explicit WorkersEnd(TestClient& client) : client_(client) {}

        std::size_t read(std::span<char> buffer) override {
            std::unique_lock lock(client_.mutex_);
            client_.changed_.wait(lock, [this] { return client_.closed_ || !client_.input_.empty(); });
            const std::size_t count = client_.input_.copy(buffer.data(), buffer.size());
            client_.input_.erase(0, count);
            return count;
        }

        bool write(std::string_view bytes) override {
            const std::lock_guard lock(client_.mutex_);
            client_.output_.feed(bytes);
            client_.changed_.notify_all();
            return true;
        }

        void hangUp(ExitStatus /*status*/) override { client_.closeInput(); }

    private:
        TestClient& client_;
    };

    WorkersEnd channel_{*this};
    Registry registry_{{toy::toyKind()}};
    toy::ToyGpus gpus_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::string input_;
    bool closed_ = false;
    ReportDecoder output_;
    std::vector<Report> received_;
    std::future<ExitStatus> status_;  ///< last, so that the worker starts after all else and ends before it
};

}  // namespace weft::worker
