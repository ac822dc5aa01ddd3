file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)

function(graze_core name)
  add_library(${name} ${ARGN} ${sources})
  target_include_directories(${name}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
endfunction()

graze_core(graze)
graze_public_library(graze graze)

# The same core held to its narrower kernels, for the tests and the benchmark. Each is one
# translation unit, as the drop-in graze.c is, so that two files cannot share a private name.
if(GRAZE_TESTS OR GRAZE_BENCH)
  graze_core(graze_baseline STATIC EXCLUDE_FROM_ALL)
  graze_core(graze_portable STATIC EXCLUDE_FROM_ALL)
  target_compile_definitions(graze_baseline PRIVATE GRZ_NO_AVX2)
  target_compile_definitions(graze_portable PRIVATE GRZ_NO_SIMD)
  set_target_properties(graze_baseline graze_portable PROPERTIES
    UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endif()
