#include "ui/window/refresher.hpp"

#include <QElapsedTimer>
#include <algorithm>

namespace weft::ui {
namespace {

constexpr qint64 kSlowPartsMs = 100;
constexpr qint64 kPausePerEffort = 8;  // the slow parts take no more than a ninth of the window's time

}  // namespace

Refresher::Refresher() {
    next_.setSingleShot(true);
    trailing_.setSingleShot(true);
    next_.callOnTimeout([this] { serve(); });
    trailing_.callOnTimeout([this] { catchUp(); });
}

void Refresher::request(int delayMs) {
    if (!next_.isActive()) next_.start(delayMs);
}

void Refresher::catchUp() {
    trailing_.stop();
    eachTime();
    QElapsedTimer effort;
    effort.start();
    nowAndThen();
    slowPartsDue_.setRemainingTime(std::max(kSlowPartsMs, kPausePerEffort * effort.elapsed()));
}

void Refresher::serve() {
    if (slowPartsDue_.hasExpired()) return catchUp();
    eachTime();
    trailing_.start(static_cast<int>(slowPartsDue_.remainingTime() + kSlowPartsMs / 2));
}

}  // namespace weft::ui
