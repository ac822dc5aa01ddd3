graze_test(grid_reference EVERY_KERNEL SOURCES reference.c items.c scene.c LIBRARIES geometry_samples)
graze_test(grid_calls EVERY_KERNEL SOURCES calls.c scene.c)

if(NOT GRAZE_SANITIZE)
  graze_test(grid_overflow SOURCES overflow.c)
endif()

find_package(Threads REQUIRED)
graze_test(grid_threads EVERY_KERNEL SOURCES threads.c scene.c LIBRARIES Threads::Threads)

graze_race_test(grid_races "base|simd|geometry|mask|pair|batch|grid" threads.c scene.c)
