graze_test(horde_pressure SOURCES pressure.c)

if(NOT whole_project)
  return()
endif()

graze_test(horde_play SOURCES play.c LIBRARIES horde_game shell_desktop)
target_include_directories(horde_play_objects PRIVATE ${PROJECT_SOURCE_DIR}/examples/horde)
target_link_libraries(test_horde_play PRIVATE horde_game)

add_test(NAME horde_command COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/command.sh $<TARGET_FILE:horde>)
add_test(NAME horde_opens_in_tiled
  COMMAND tmxrasterizer ${PROJECT_SOURCE_DIR}/examples/horde/assets/level.tmx level.png)
set_tests_properties(horde_opens_in_tiled PROPERTIES ENVIRONMENT QT_QPA_PLATFORM=offscreen)
