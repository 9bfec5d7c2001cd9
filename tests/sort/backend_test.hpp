#pragma once

#include <gtest/gtest.h>

#include "core/sort/backend.hpp"

namespace weft::sort {

/// Returns the back end, or null and the reason why this machine has none.
using BackendMaker = std::unique_ptr<Backend> (*)(std::string& whyNot);

/// What every back end must pass. A test program instantiates it with its own.
class SortBackend : public testing::TestWithParam<BackendMaker> {
protected:
    void SetUp() override {
        std::string whyNot;
        backend_ = GetParam()(whyNot);
        if (!backend_) GTEST_SKIP() << whyNot;
    }

    [[nodiscard]] const Backend& backend() const { return *backend_; }

private:
    std::unique_ptr<Backend> backend_;
};

inline constexpr std::array kAlgorithms{Algorithm::Auto, Algorithm::Quick, Algorithm::Radix,
                                        Algorithm::Merge};

}  // namespace weft::sort
