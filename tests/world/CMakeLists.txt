add_library(world_fixture OBJECT fixture.c)
target_link_libraries(world_fixture PUBLIC test_support)

foreach(name bodies brute_force contacts crowds events memory model parts queries scenery snapshot)
  graze_test(world_${name} SOURCES ${name}.c)
  target_link_libraries(test_world_${name} PRIVATE world_fixture)
endforeach()

foreach(name blocking one_surface paths separate slide_scenes slides)
  graze_test(world_${name} SOURCES ${name}.c)
  target_link_libraries(test_world_${name} PRIVATE world_fixture)
endforeach()

if(NOT whole_project)
  return()
endif()

graze_test(breakout SOURCES breakout.c)
target_include_directories(breakout_objects PRIVATE
  ${PROJECT_SOURCE_DIR}/examples/breakout ${PROJECT_SOURCE_DIR}/examples/shell)
target_link_libraries(test_breakout PRIVATE breakout_game)
