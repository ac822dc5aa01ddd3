add_library(grid_scenes STATIC items.c obstacles.c scene.c)
target_link_libraries(grid_scenes PUBLIC test_support)

graze_test(grid_reference EVERY_KERNEL WIDE_KERNEL
  SOURCES reference.c LIBRARIES grid_scenes geometry_samples)
graze_test(grid_calls EVERY_KERNEL WIDE_KERNEL SOURCES calls.c LIBRARIES grid_scenes)
graze_test(grid_paths EVERY_KERNEL SOURCES paths.c LIBRARIES grid_scenes geometry_samples)
graze_test(grid_nearest EVERY_KERNEL SOURCES nearest.c LIBRARIES grid_scenes geometry_samples)
graze_test(grid_shots EVERY_KERNEL WIDE_KERNEL SOURCES shots.c LIBRARIES grid_scenes tile_sketch)
graze_test(grid_separate EVERY_KERNEL WIDE_KERNEL SOURCES separate.c LIBRARIES grid_scenes)

graze_test(grid_floats EVERY_KERNEL WIDE_KERNEL SOURCES floats.c)

# The last again, with the files that use floats as -ffast-math compiles them. Their objects take the
# place of the library's.
if(whole_project AND NOT GRAZE_SANITIZE AND NOT BUILD_SHARED_LIBS)
  set(with_floats block.c push.c separate.c shot_lists.c)
  list(TRANSFORM with_floats PREPEND ${PROJECT_SOURCE_DIR}/src/grid/)
  add_library(grid_fast_math_files OBJECT ${with_floats})
  target_include_directories(grid_fast_math_files PRIVATE
    ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/include)
  target_compile_options(grid_fast_math_files PRIVATE -O3 -ffast-math)
  graze_test(grid_fast_math WIDE_KERNEL SOURCES floats.c LIBRARIES grid_fast_math_files)
  set_tests_properties(grid_fast_math PROPERTIES LABELS outside)
endif()

if(NOT GRAZE_SANITIZE)
  graze_test(grid_overflow SOURCES overflow.c)
endif()

find_package(Threads REQUIRED)
graze_test(grid_threads EVERY_KERNEL SOURCES threads.c LIBRARIES grid_scenes Threads::Threads)

graze_race_test(grid_races "base|simd|geometry|mask|pair|batch|grid" threads.c scene.c)
