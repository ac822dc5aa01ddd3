graze_test(grid_reference EVERY_KERNEL SOURCES reference.c scene.c)
graze_test(grid_calls EVERY_KERNEL SOURCES calls.c scene.c)

find_package(Threads REQUIRED)
graze_test(grid_threads EVERY_KERNEL SOURCES threads.c scene.c LIBRARIES Threads::Threads)

# ThreadSanitizer must see the core as well, and cannot share a program with the other sanitizers.
if(whole_project AND NOT GRAZE_SANITIZE AND NOT CMAKE_CROSSCOMPILING)
  get_target_property(core_sources graze SOURCES)
  list(FILTER core_sources INCLUDE REGEX "/src/(base|simd|geometry|mask|pair|batch|grid)/")
  add_executable(test_grid_races threads.c scene.c ${core_sources})
  target_include_directories(test_grid_races PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_compile_options(test_grid_races PRIVATE -fsanitize=thread -O1 -g)
  target_link_options(test_grid_races PRIVATE -fsanitize=thread)
  target_link_libraries(test_grid_races PRIVATE test_support Threads::Threads)
  set_target_properties(test_grid_races PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  add_test(NAME grid_races COMMAND test_grid_races)
  set_tests_properties(grid_races PROPERTIES LABELS outside)
endif()
