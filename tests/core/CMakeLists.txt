find_package(Catch2 3 REQUIRED)

file(GLOB tests CONFIGURE_DEPENDS *.cpp)
add_executable(core_tests ${tests})
target_link_libraries(core_tests PRIVATE DesignPCA::core Catch2::Catch2WithMain)
target_compile_options(core_tests PRIVATE -O0)
target_compile_definitions(core_tests PRIVATE FUZZ_SEEDS="${CMAKE_CURRENT_SOURCE_DIR}/fuzz/seeds")

# The fuzzers compile the readers again, with coverage, and take the rest from the library.
set(core ${PROJECT_SOURCE_DIR}/core)
file(GLOB readers ${core}/table/*.cpp ${core}/design/column.cpp ${core}/design/dates.cpp ${core}/base/text.cpp
     ${core}/base/numbers.cpp)
add_library(covered OBJECT EXCLUDE_FROM_ALL ${readers})
target_link_libraries(covered PUBLIC DesignPCA::core)
target_compile_options(covered PUBLIC -fsanitize=fuzzer-no-link)
foreach(target matrix sheet)
  add_executable(fuzz_${target} EXCLUDE_FROM_ALL fuzz/${target}.cpp)
  target_link_libraries(fuzz_${target} PRIVATE covered)
  target_link_options(fuzz_${target} PRIVATE -fsanitize=fuzzer)
endforeach()
