# sixteen_lanes.h is a kernel, on which every test with EVERY_KERNEL runs.
find_package(Threads REQUIRED)
graze_test(cpu SOURCES cpu.c LIBRARIES Threads::Threads)
graze_race_test(cpu_races simd cpu.c)

# Its name tells a reader of the results when AVX-512 went untested.
if(TARGET keep_to_avx2)
  graze_test(avx512 SOURCES avx512.c)
  target_include_directories(avx512_objects PRIVATE ${PROJECT_SOURCE_DIR}/src)
endif()
