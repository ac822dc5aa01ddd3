# The Lua package, as users install it: in luajit, as a rock, and in LÖVE.
if(NOT GRAZE_SANITIZE)
  # The package builds its own copy. This one is for the warnings and the linters.
  file(GLOB native CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/bindings/lua/native/*.c)
  add_library(lua_native OBJECT ${native})
  target_link_libraries(lua_native PRIVATE graze)

  add_executable(level_points level_points.c)
  target_link_libraries(level_points PRIVATE graze::import)

  foreach(part package luajit rock love)
    set(display "")
    if(part STREQUAL love)
      set(display xvfb-run -a -s "-screen 0 1024x768x24 -noreset")
    endif()
    add_test(NAME lua_${part} COMMAND ${display} ${CMAKE_CURRENT_SOURCE_DIR}/run.sh ${part}
      ${CMAKE_CURRENT_BINARY_DIR} $<TARGET_FILE:graze_cli> $<TARGET_FILE:bindings_scenario>
      $<TARGET_FILE:level_points>)
    set_tests_properties(lua_${part} PROPERTIES LABELS outside)
  endforeach()
  set_tests_properties(lua_package PROPERTIES FIXTURES_SETUP lua)
  set_tests_properties(lua_luajit lua_rock lua_love PROPERTIES FIXTURES_REQUIRED lua)
endif()
