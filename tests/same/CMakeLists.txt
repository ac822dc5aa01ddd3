# The same answers everywhere. scripts/matrix has more targets than are worth each run of the tests.
file(GLOB parts CONFIGURE_DEPENDS parts/*.c)
graze_test(same EVERY_KERNEL WIDE_KERNEL SOURCES test_same.c scenario.c ${parts})

if(whole_project AND NOT GRAZE_SANITIZE AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  foreach(target gcc-fast tcc aarch64 wasm-small)
    add_test(NAME same_${target} COMMAND ${PROJECT_SOURCE_DIR}/scripts/matrix ${target})
    # A test with a cost starts first, so that no long one is left to run alone at the end.
    set_tests_properties(same_${target} PROPERTIES LABELS outside COST 2)
  endforeach()
endif()

if(whole_project AND CMAKE_BUILD_TYPE STREQUAL Release AND CMAKE_C_COMPILER_ID STREQUAL GNU
   AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  find_package(Python3 REQUIRED)
  add_test(NAME stack COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/stack.py
    $<TARGET_FILE:graze> $<TARGET_FILE:graze_baseline> $<TARGET_FILE:graze_portable>)
  set_tests_properties(stack PROPERTIES LABELS outside)
endif()
