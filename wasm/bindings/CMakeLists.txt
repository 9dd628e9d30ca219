file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "allocator.cpp$")
add_library(bindings OBJECT ${sources})
target_link_libraries(bindings PUBLIC DesignPCA::core)

set(link_options
    -lembind -fwasm-exceptions -sMODULARIZE -sEXPORT_ES6 -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB
    -sMEMORY_GROWTH_GEOMETRIC_CAP=48MB -sFILESYSTEM=0 -Wno-version-check
    # No eval, for the Content-Security-Policy.
    -sDYNAMIC_EXECUTION=0
    # The default 64 KB is smaller than Eigen's temporaries.
    -sSTACK_SIZE=2MB
    # Browsers compile function by function, on first use: one merged from many is slow to start.
    -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=19)

foreach(build single threads)
  add_executable(core-${build})
  target_link_libraries(core-${build} PRIVATE bindings)
  target_link_options(core-${build} PRIVATE ${link_options})
  set_target_properties(core-${build} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_SOURCE_DIR}/wasm/built)
endforeach()

target_sources(core-threads PRIVATE allocator.cpp)
target_link_options(core-threads PRIVATE -pthread "-sPTHREAD_POOL_SIZE=Module.helpers" -sDEFAULT_PTHREAD_STACK_SIZE=2MB
                    -sMALLOC=mimalloc  -Wno-pthreads-mem-growth)
