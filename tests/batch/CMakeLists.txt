find_package(Threads REQUIRED)

add_library(batch_scenes STATIC scene.c reference.c)
target_link_libraries(batch_scenes PUBLIC test_support)

graze_test(batch EVERY_KERNEL WIDE_KERNEL SOURCES batch.c LIBRARIES Threads::Threads)
graze_test(batch_random EVERY_KERNEL WIDE_KERNEL SOURCES seeded.c LIBRARIES batch_scenes)
graze_test(batch_grazes EVERY_KERNEL WIDE_KERNEL SOURCES swept_grazes.c
  LIBRARIES batch_scenes geometry_samples)
graze_test(batch_extras EVERY_KERNEL WIDE_KERNEL SOURCES extras_seeded.c pool.c)
graze_test(batch_extra_rules SOURCES extras.c)
graze_test(batch_columns EVERY_KERNEL SOURCES columns.c)
graze_test(batch_masks EVERY_KERNEL WIDE_KERNEL SOURCES masks.c)
graze_test(batch_rejection EVERY_KERNEL WIDE_KERNEL SOURCES rejection.c LIBRARIES batch_scenes)

# The last again, and the extras, on the two queries as -ffast-math compiles them, under other names.
# The rest of the core, and so the reference, is the usual build.
if(whole_project AND NOT GRAZE_SANITIZE AND NOT BUILD_SHARED_LIBS)
  set(queries cull.c hits.c sweep.c)
  list(TRANSFORM queries PREPEND ${PROJECT_SOURCE_DIR}/src/batch/)
  foreach(suffix "" _portable)
    set(wide WIDE_KERNEL)
    if(suffix)
      set(wide "")
    endif()
    set(name batch_fast_math${suffix})
    add_library(${name}_queries OBJECT ${queries})
    target_include_directories(${name}_queries PRIVATE
      ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/include)
    target_compile_options(${name}_queries PRIVATE -O3 -ffast-math)
    target_compile_definitions(${name}_queries
      PUBLIC grz_batch_hits=fast_hits grz_batch_sweep=fast_sweep grzi_cull=fast_cull
      PRIVATE $<$<BOOL:${suffix}>:GRZ_NO_SIMD>)
    graze_test(${name} ${wide} SOURCES rejection.c LIBRARIES ${name}_queries batch_scenes)
    set_tests_properties(${name} PROPERTIES LABELS outside)
  endforeach()
  graze_test(batch_fast_math_extras WIDE_KERNEL SOURCES extras_seeded.c pool.c
    LIBRARIES batch_fast_math_queries)
  set_tests_properties(batch_fast_math_extras PROPERTIES LABELS outside)
endif()
