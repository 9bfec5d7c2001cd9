#pragma once

#include <gtest/gtest.h>

#include <memory>
#include <string>

namespace weft {

/// For what every back end of a kind must pass. A test program instantiates it with a function that returns
/// its own back end, or null and the reason why this machine has none.
template <class Backend>
class BackendFixture : public testing::TestWithParam<std::unique_ptr<Backend> (*)(std::string& whyNot)> {
protected:
    void SetUp() override {
        std::string whyNot;
        backend_ = this->GetParam()(whyNot);
        if (!backend_) GTEST_SKIP() << whyNot;
    }

    [[nodiscard]] const Backend& backend() const { return *backend_; }

private:
    std::unique_ptr<Backend> backend_;
};

}  // namespace weft
