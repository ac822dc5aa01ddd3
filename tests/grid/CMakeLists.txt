graze_test(grid_reference EVERY_KERNEL SOURCES reference.c items.c scene.c LIBRARIES geometry_samples)
graze_test(grid_calls EVERY_KERNEL SOURCES calls.c scene.c)

set(brute_force obstacles.c items.c scene.c)
graze_test(grid_paths EVERY_KERNEL SOURCES paths.c ${brute_force} LIBRARIES geometry_samples)
graze_test(grid_nearest EVERY_KERNEL SOURCES nearest.c ${brute_force} LIBRARIES geometry_samples)
graze_test(grid_shots EVERY_KERNEL SOURCES shots.c ../tiles/sketch.c ${brute_force})
graze_test(grid_separate EVERY_KERNEL SOURCES separate.c items.c scene.c)

if(NOT GRAZE_SANITIZE)
  graze_test(grid_overflow SOURCES overflow.c)
endif()

find_package(Threads REQUIRED)
graze_test(grid_threads EVERY_KERNEL SOURCES threads.c scene.c LIBRARIES Threads::Threads)

graze_race_test(grid_races "base|simd|geometry|mask|pair|batch|grid" threads.c scene.c)
