#include "ui/session/player.hpp"

#include <algorithm>

#include "core/worker/frame_codec.hpp"
#include "ui/session/runner.hpp"

namespace weft::ui {
namespace {

constexpr int kReplayTickMs = 4;

bool fitsScene(const Frame& frame, const Scene& scene) {
    const auto isPerVertex = [&](const auto& values) { return values.size() == scene.vertexCount; };
    const auto isVertex = [&](std::uint32_t vertex) { return vertex < scene.vertexCount; };
    const auto fitsBody = [](const BodyPose& pose, const Body& body) {
        return pose.positions.empty() || pose.positions.size() == body.positions.size();
    };
    return std::equal(frame.bodies.begin(), frame.bodies.end(), scene.bodies.begin(), scene.bodies.end(),
                      fitsBody) &&
           isPerVertex(frame.positions) && frame.fields.size() == scene.fields.size() &&
           std::all_of(frame.fields.begin(), frame.fields.end(), isPerVertex) &&
           std::all_of(frame.pinned.begin(), frame.pinned.end(), isVertex);
}

}  // namespace

Player::Player(Runner& runner) : runner_(runner) {
    replayTimer_.setTimerType(Qt::PreciseTimer);
    replayTimer_.setInterval(kReplayTickMs);
    connect(&replayTimer_, &QTimer::timeout, this, &Player::advanceReplay);
    connect(&runner, &Runner::stateChanged, this, &Player::onRunnerState);
    connect(&runner, &Runner::frameArrived, this, &Player::onFrameArrived);
    connect(&runner, &Runner::recordingReplaced, this, [this] {
        replayTimer_.stop();
        decoded_.reset();
        following_ = true;
        index_ = 0;
        emit moved();
    });
}

void Player::play() {
    pausedByUser_ = false;
    const FrameSpan cached = span().value_or(FrameSpan{});
    const bool atNewest = following_ || index_ >= cached.newest;
    if (runner_.state() == Runner::State::Preparing || (runner_.isActive() && atNewest)) {
        following_ = true;
        runner_.resume();
        setPlaying(true);
    } else if (index_ < cached.newest) {
        replayFrom(index_);
    } else if (runner_.state() == Runner::State::Done && cached.oldest < cached.newest) {
        replayFrom(cached.oldest);
    } else {
        emit restartWanted();
    }
}

void Player::pause() {
    pausedByUser_ = true;
    replayTimer_.stop();
    runner_.pause();
    setPlaying(false);
}

void Player::step() {
    pause();
    const auto cached = span();
    if (!following_ && cached && index_ < cached->newest) {
        moveTo(index_ + 1);
    } else {
        following_ = true;
        runner_.step();
    }
}

void Player::stepBack() {
    seek(index_ > 0 ? index_ - 1 : 0);
}

void Player::seek(std::uint64_t index) {
    pause();
    following_ = false;
    moveTo(index);
}

bool Player::isLive() const {
    return runner_.state() == Runner::State::Running &&
           (following_ || index_ == span().value_or(FrameSpan{}).newest);
}

double Player::time() const {
    const auto recording = runner_.recording();
    return recording ? static_cast<double>(index_) / recording->scene.frameRate : 0;
}

std::optional<FrameSpan> Player::span() const {
    const auto recording = runner_.recording();
    return recording ? recording->frames->span() : std::nullopt;
}

std::shared_ptr<const Frame> Player::frame() {
    const auto recording = runner_.recording();
    if (!recording || (decoded_ && decoded_->index == index_)) return decoded_;
    auto bytes = recording->frames->read(index_);
    // The frame may have been dropped since the playhead reached it.
    if (!bytes) bytes = recording->frames->read(span().value_or(FrameSpan{}).oldest);
    if (!bytes) return decoded_;
    try {
        auto frame = std::make_shared<const Frame>(worker::decodeFrame(*bytes));
        if (!fitsScene(*frame, recording->scene)) throw worker::ProtocolError("it does not fit its scene");
        decoded_ = std::move(frame);
    } catch (const worker::ProtocolError& error) {
        emit logged({Level::Error, "cache", std::string("A frame cannot be shown: ") + error.what(), ""});
    }
    return decoded_;
}

void Player::onRunnerState() {
    if (runner_.state() == Runner::State::Preparing) {
        replayTimer_.stop();
        setPlaying(!pausedByUser_);
    } else if (!runner_.isActive() && !replayTimer_.isActive()) {
        setPlaying(false);
    }
}

void Player::onFrameArrived() {
    moveTo(following_ ? span().value_or(FrameSpan{}).newest : index_);
}

void Player::replayFrom(std::uint64_t index) {
    following_ = false;
    replayStart_ = index;
    replayClock_.start();
    replayTimer_.start();
    moveTo(index);
    setPlaying(true);
}

void Player::advanceReplay() {
    const double frames =
        1e-9 * static_cast<double>(replayClock_.nsecsElapsed()) * runner_.recording()->scene.frameRate;
    moveTo(replayStart_ + static_cast<std::uint64_t>(frames));
    if (index_ < span().value_or(FrameSpan{}).newest) return;
    replayTimer_.stop();
    following_ = true;
    runner_.resume();
    setPlaying(runner_.isActive());
}

void Player::moveTo(std::uint64_t index) {
    const FrameSpan cached = span().value_or(FrameSpan{});
    index = std::clamp(index, cached.oldest, cached.newest);
    if (std::exchange(index_, index) != index) emit moved();
}

void Player::setPlaying(bool playing) {
    if (std::exchange(playing_, playing) != playing) emit playingChanged();
}

}  // namespace weft::ui
