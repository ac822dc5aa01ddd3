# The same answers everywhere. scripts/matrix has more targets than are worth each run of the tests.
graze_test(same EVERY_KERNEL SOURCES test_same.c scenario.c shapes.c crowds.c levels.c walkers.c)

if(whole_project AND NOT GRAZE_SANITIZE AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  foreach(target gcc-fast tcc aarch64 wasm)
    add_test(NAME same_${target} COMMAND ${PROJECT_SOURCE_DIR}/scripts/matrix ${target})
    set_tests_properties(same_${target} PROPERTIES LABELS outside)
  endforeach()
endif()
