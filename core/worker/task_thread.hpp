#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

namespace weft::worker {

/// Runs tasks one after another on a thread of its own. Destruction waits for all that were posted.
class TaskThread {
public:
    TaskThread();
    ~TaskThread();
    TaskThread(const TaskThread&) = delete;
    TaskThread& operator=(const TaskThread&) = delete;

    void post(std::function<void()> task);

    /// False if tasks remain at the deadline.
    bool awaitIdle(std::chrono::steady_clock::time_point deadline);

private:
    void work();

    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<std::function<void()>> tasks_;  ///< the first may be running
    bool closing_ = false;
    std::thread thread_;
};

}  // namespace weft::worker
