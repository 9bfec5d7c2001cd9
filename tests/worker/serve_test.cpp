#include <gmock/gmock.h>

#include "core/experiment/json_text.hpp"
#include "core/worker/frame_codec.hpp"
#include "tests/worker/test_client.hpp"

namespace weft::worker {
namespace {

using testing::HasSubstr;

Json parameters(const std::string& members) {
    return parseJson(R"({"bodies": [{"sheet": {}}], )" + members + "}");
}

StartJob job(JobId number, const std::string& members = R"("duration": 1)") {
    return {.job = number, .kind = "toy", .parameters = parameters(members), .pace = Pace::FlatOut};
}

class Worker : public testing::Test, public TestClient {
protected:
    void startPaused(JobId number) {
        StartJob request = job(number);
        request.paused = true;
        send(request);
        EXPECT_EQ(nextFrame().index, 0U);
    }

    Frame nextFrame() {
        const auto ready = await<FrameReady>();
        send(FrameAck{ready.job, ready.index});
        return decodeFrame(ready.bytes);
    }

    Frame step(JobId number) {
        send(Step{number});
        return nextFrame();
    }

    /// Has a change refused, which the run does only between frames. Frames that it was free to make come
    /// first.
    void expectWaiting(JobId number) {
        const std::size_t before = received<FrameReady>().size();
        send(SetParameters{number, Json::array()});
        await<Logged>();
        EXPECT_EQ(received<FrameReady>().size(), before);
    }
};

TEST_F(Worker, SaysHelloWithoutTouchingAGpu) {
    const auto hello = await<Hello>();
    EXPECT_EQ(hello.programVersion, "1.2.3");
    EXPECT_EQ(hello.kinds.at(0).name, "toy");
    closeInput();
    EXPECT_EQ(awaitExit(), ExitStatus::InputClosed);
    EXPECT_EQ(gpus().calls, 0);
}

TEST_F(Worker, SendsEveryFrameAndSampleAndThenTheResult) {
    send(job(4, R"("fault": "warn")"));
    for (std::uint64_t index = 0; index <= 10; ++index) EXPECT_EQ(nextFrame().index, index);
    auto finished = await<Finished>();
    EXPECT_EQ(finished.job, 4U);
    EXPECT_EQ(finished.outcome, Outcome::Done);
    EXPECT_EQ(finished.result["device"].dump(), R"("cuda:1")");
    EXPECT_EQ(finished.result["warnings"].dump(), R"(["It wobbles. Hold it."])");
    EXPECT_EQ(received<Started>().at(0).parameters["frame_rate"].dump(), "10.0");
    EXPECT_EQ(received<SceneDeclared>().at(0).scene.frameCount, 11U);
    EXPECT_EQ(received<Sample>().at(10).values.at(0), -5);
    EXPECT_EQ(received<Progress>().back().fraction, 1);
}

TEST_F(Worker, WaitsForAcknowledgementsButStillStops) {
    send(job(1));
    // The toy sends each sample just before its frame.
    for (std::uint64_t index = 0; index <= kFramesInFlight; ++index) await<Sample>();
    send(SurveyDevices{2});
    EXPECT_EQ(await<Survey>().survey.devices.size(), 3U);
    EXPECT_EQ(received<FrameReady>().size(), kFramesInFlight);
    send(Stop{1});
    auto finished = await<Finished>();
    EXPECT_EQ(finished.outcome, Outcome::Stopped);
    EXPECT_EQ(received<FrameReady>().size(), kFramesInFlight + 1);
    EXPECT_EQ(finished.result["frames"].get<std::uint64_t>(), kFramesInFlight + 1);
}

TEST_F(Worker, StepsOneFrameAtATimeAndResumes) {
    startPaused(1);
    EXPECT_EQ(step(1).index, 1U);
    EXPECT_EQ(step(1).index, 2U);
    expectWaiting(1);
    send(Resume{1});
    while (nextFrame().index < 10) continue;
    EXPECT_EQ(await<Finished>().outcome, Outcome::Done);
}

TEST_F(Worker, StopsWhilePaused) {
    startPaused(1);
    send(Stop{1});
    EXPECT_EQ(await<Finished>().outcome, Outcome::Stopped);
    EXPECT_EQ(received<FrameReady>().size(), 1U);
}

TEST_F(Worker, KeepsToRealTimeUntilToldOtherwise) {
    StartJob slowJob = job(1, R"("frame_rate": 0.00025, "duration": 12000)");
    slowJob.pace = Pace::RealTime;
    send(slowJob);
    while (nextFrame().index < 1) continue;
    expectWaiting(1);
    send(SetPace{1, Pace::FlatOut});
    EXPECT_EQ(await<Finished>().outcome, Outcome::Done);
}

TEST_F(Worker, ANewJobSupersedesAndLateCommandsAreIgnored) {
    startPaused(1);
    sendBytes(encode(job(2)) + encode(job(3, R"("duration": 0.3)")) + encode(Stop{2}));
    for (const JobId number : {1, 2}) {
        const auto finished = await<Finished>();
        EXPECT_EQ(std::tie(finished.job, finished.outcome), std::tuple(number, Outcome::Stopped));
    }
    while (nextFrame().index < 3) continue;
    EXPECT_EQ(await<Finished>().outcome, Outcome::Done);
}

TEST_F(Worker, AppliesLiveParametersAndOutlivesBadOnes) {
    startPaused(1);
    send(SetParameters{1, parameters(R"("gravity": [0, 0, 200])")});
    send(SetParameters{1, parameters(R"("gravity": "down")")});
    const Diagnostic refusal = await<Logged>().diagnostic;
    EXPECT_EQ(refusal.level, Level::Error);
    EXPECT_THAT(refusal.message, HasSubstr(R"(gravity is "down")"));
    send(SetParameters{1, parameters(R"("duration": 9)")});
    EXPECT_THAT(await<Logged>().diagnostic.message, HasSubstr("cannot change during a run"));
    EXPECT_NEAR(step(1).positions[0][2], 1, 1e-6);
}

TEST_F(Worker, HoldsAGrabUntilItIsReleased) {
    startPaused(1);
    send(GrabVertex{1, {2, {4, 4, 4}}});
    EXPECT_NEAR(step(1).positions[2][0], 4, 1e-6);
    EXPECT_NEAR(step(1).positions[2][0], 4, 1e-6);
    send(Release{1});
    EXPECT_NEAR(step(1).positions[2][0], 0, 1e-6);
    send(GrabVertex{1, {3, {4, 4, 4}}});
    EXPECT_EQ(step(1).index, 4U) << "a vertex that does not exist is not passed on";
}

TEST_F(Worker, ReportsFailuresAndRunsTheNextJob) {
    const auto expectEnd = [this](const StartJob& request, Outcome outcome, const char* words) {
        send(request);
        const auto finished = await<Finished>();
        EXPECT_EQ(finished.outcome, outcome);
        EXPECT_THAT(finished.message, HasSubstr(words));
    };
    expectEnd({.job = 1, .kind = "tyo"}, Outcome::BadInput, R"(did you mean "toy"?)");
    expectEnd(job(2, R"("duration": -1)"), Outcome::BadInput, "duration is -1");
    expectEnd(job(3, R"("fault": "fail")"), Outcome::Failed, "vertex 1 is not finite");
    expectEnd(job(4, R"("fault": "exhaust")"), Outcome::Failed, "out of memory");
    expectEnd(job(5, R"("duration": 0)"), Outcome::Done, "");
}

TEST_F(Worker, ExitsAfterLosingItsDevice) {
    send(job(1, R"("fault": "lose_device")"));
    EXPECT_EQ(await<Finished>().outcome, Outcome::DeviceLost);
    EXPECT_EQ(awaitExit(), ExitStatus::DeviceLost);
}

TEST_F(Worker, ExitsWhenItsInputClosesInMidRun) {
    startPaused(1);
    closeInput();
    EXPECT_EQ(awaitExit(), ExitStatus::InputClosed);
    EXPECT_EQ(await<Finished>().outcome, Outcome::Stopped);
}

TEST_F(Worker, ExplainsGarbageAndExits) {
    sendBytes("hello?\n");
    EXPECT_THAT(await<Logged>().diagnostic.message, HasSubstr("hello?"));
    EXPECT_EQ(awaitExit(), ExitStatus::ProtocolBroken);
}

}  // namespace
}  // namespace weft::worker
