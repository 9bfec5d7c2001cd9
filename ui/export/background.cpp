#include "ui/export/background.hpp"

#include <QEventLoop>
#include <QThread>
#include <QTimer>
#include <atomic>

#include "ui/export/interruptions.hpp"

namespace weft::ui {

void inBackground(const std::function<void(const ExportProgress&)>& work, const ExportProgress& progress) {
    constexpr int kPollMs = 50;
    std::atomic<double> done = 0;
    std::atomic<bool> wanted = true;
    std::exception_ptr failure;
    const std::unique_ptr<QThread> thread(QThread::create([&] {
        try {
            work([&](double fraction) {
                done = fraction;
                return wanted.load();
            });
        } catch (...) {
            failure = std::current_exception();
        }
    }));
    QEventLoop loop;
    QTimer poll;
    QObject::connect(thread.get(), &QThread::finished, &loop, &QEventLoop::quit);
    QObject::connect(&poll, &QTimer::timeout, [&] { wanted = wanted && (!progress || progress(done)); });
    poll.start(kPollMs);
    thread->start();
    loop.exec();
    wanted = false;  // the loop also ends when the program quits
    thread->wait();
    if (failure) std::rethrow_exception(failure);
}

void report(const ExportProgress& progress, double fraction) {
    if (progress && !progress(fraction)) throw Cancelled();
}

}  // namespace weft::ui
