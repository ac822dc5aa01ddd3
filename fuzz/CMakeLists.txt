# Each C file here is one libFuzzer target. scripts/fuzz builds and runs them.
foreach(library graze graze_import)
  target_compile_options(${library} PRIVATE -fsanitize=fuzzer-no-link)
  target_link_options(${library} INTERFACE -fsanitize=fuzzer-no-link)
  target_compile_definitions(${library} PRIVATE FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION)
endforeach()

target_compile_definitions(graze PRIVATE GRZ_DEBUG)

add_library(fuzz_loaders STATIC harness/loaders.c)
target_compile_definitions(fuzz_loaders PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(fuzz_loaders PUBLIC graze::import)

file(GLOB targets CONFIGURE_DEPENDS *.c)
foreach(source ${targets})
  get_filename_component(name ${source} NAME_WE)
  add_executable(fuzz_${name} ${source})
  target_compile_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  target_link_libraries(fuzz_${name} PRIVATE fuzz_loaders)
endforeach()
target_sources(fuzz_core PRIVATE ${PROJECT_SOURCE_DIR}/tests/geometry/reference.c)
