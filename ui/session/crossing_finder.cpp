#include "ui/session/crossing_finder.hpp"

#include <optional>

namespace weft::ui {

struct CrossingFinder::Subject {
    std::shared_ptr<const Scene> scene;
    std::optional<CrossingCounter> counter;  ///< made by the first count, since that takes a while

    std::shared_ptr<const FrameCrossings> count(const Frame& frame) {
        if (!counter) counter.emplace(*scene);
        return std::make_shared<const FrameCrossings>(counter->find(frame));
    }
};

void CrossingFinder::setScene(std::shared_ptr<const Scene> scene) {
    subject_ = scene ? std::make_shared<Subject>(Subject{std::move(scene)}) : nullptr;
    wanted_.reset();
}

void CrossingFinder::request(std::shared_ptr<const Frame> frame) {
    if (!subject_ || !frame || frame == wanted_) return;
    wanted_ = std::move(frame);
    if (!busy_) startCount();
}

void CrossingFinder::startCount() {
    busy_ = true;
    thread_.start([this, subject = subject_, frame = wanted_] {
        std::shared_ptr<const FrameCrossings> crossings;
        QString problem;
        try {
            crossings = subject->count(*frame);
        } catch (const std::exception& error) {
            problem = error.what();
        }
        QMetaObject::invokeMethod(this, [this, subject, frame, crossings, problem] {
            busy_ = false;
            const bool current = subject == subject_;
            if (wanted_ && !(current && wanted_ == frame)) startCount();
            if (current && crossings) emit counted(frame, crossings);
            if (current && !crossings) emit failed(problem);
        });
    });
}

}  // namespace weft::ui
