# sixteen_lanes.h is a kernel, on which every test with EVERY_KERNEL runs.
find_package(Threads REQUIRED)
graze_test(cpu SOURCES cpu.c LIBRARIES Threads::Threads)
graze_race_test(cpu_races simd cpu.c)
