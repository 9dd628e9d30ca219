cmake_minimum_required(VERSION 3.25)
project(DesignPCA LANGUAGES CXX)

option(DESIGNPCA_TESTS "Build the core's tests and fuzzers, under ASan and UBSan (needs Clang)" OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

if(EMSCRIPTEN)
  # Eigen stays scalar without the SSE flag. No relaxed SIMD: it gave NaN eigenvalues. No fast
  # math: NaN marks missing values. Both builds link these objects, so all allow threads.
  add_compile_options(-msimd128 -msse4.2 -fwasm-exceptions -pthread)
elseif(DESIGNPCA_TESTS)
  add_compile_options(-O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()

add_subdirectory(core)
if(EMSCRIPTEN)
  add_subdirectory(wasm/bindings)
elseif(DESIGNPCA_TESTS)
  add_subdirectory(tests/core)
endif()
