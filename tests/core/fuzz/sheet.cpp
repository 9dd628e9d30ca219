#include "tests/core/fuzz/targets.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  dpca::test::trySheet({data, size});
  return 0;
}
