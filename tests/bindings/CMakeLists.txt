# What the bindings share. Each has its own folder of tests, which compares with this scenario.
add_library(bullet_pool STATIC ${PROJECT_SOURCE_DIR}/bindings/common/pool.c)
target_include_directories(bullet_pool PUBLIC ${PROJECT_SOURCE_DIR}/bindings/common)
target_link_libraries(bullet_pool PUBLIC graze)

add_executable(bindings_scenario scenario.c)
target_link_libraries(bindings_scenario PRIVATE bullet_pool m)

graze_test(bindings_common SOURCES test_common.c LIBRARIES bullet_pool)

if(NOT GRAZE_SANITIZE)
  add_test(NAME bindings_generated COMMAND ${PROJECT_SOURCE_DIR}/scripts/bindings --check)
  set_tests_properties(bindings_generated PROPERTIES LABELS outside)
endif()
