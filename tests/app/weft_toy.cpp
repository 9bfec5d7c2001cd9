// `weft` with the toy kind in place of the real ones, for tests that need a run to misbehave on demand.

#include "core/cli/command_line.hpp"
#include "tests/experiment/toy_kind.hpp"

int main(int argc, char** argv) {
    const weft::toy::ToyGpus gpus;
    return weft::cli::runCommandLine(argc, argv,
                                     {"1.2.3", "a toy", weft::Registry({weft::toy::toyKind()}), gpus});
}
