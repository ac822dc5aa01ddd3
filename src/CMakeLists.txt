file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)

function(graze_core name)
  add_library(${name} ${ARGN} ${sources})
  target_include_directories(${name}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  if(GRAZE_DEBUG)
    target_compile_definitions(${name} PRIVATE GRZ_DEBUG)
  endif()
endfunction()

graze_core(graze)
graze_public_library(graze graze)

# The same core held to another kernel, for the tests and the benchmark. Each is one translation
# unit, as the drop-in graze.c is, so that two files cannot share a private name.
function(graze_variant name definition)
  graze_core(${name} STATIC EXCLUDE_FROM_ALL)
  target_compile_definitions(${name} PRIVATE ${definition})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endfunction()

if(GRAZE_TESTS OR GRAZE_BENCH)
  graze_variant(graze_portable GRZ_NO_SIMD)
endif()
if(GRAZE_BENCH)
  graze_variant(graze_baseline GRZ_NO_AVX2)
  graze_variant(graze_avx2 GRZ_NO_AVX512)
endif()
if(GRAZE_TESTS)
  graze_variant(graze_wide GRZ_VECTOR_HEADER="${PROJECT_SOURCE_DIR}/tests/simd/sixteen_lanes.h")
  # No game runs this one, and it takes a third of the time to compile so.
  target_compile_options(graze_wide PRIVATE -O1)
endif()
