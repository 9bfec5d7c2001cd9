#include "core/sieve/cpu_backend.hpp"
#include "tests/sieve/backend_test.hpp"

namespace weft::sieve {
namespace {

std::unique_ptr<Backend> makeCpu(std::string& /*whyNot*/) {
    return std::make_unique<CpuBackend>();
}

}  // namespace

INSTANTIATE_TEST_SUITE_P(Cpu, Sieving, testing::Values(makeCpu));

}  // namespace weft::sieve
