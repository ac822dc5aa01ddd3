if(NOT whole_project)
  return()
endif()

graze_test(hills SOURCES play.c LIBRARIES hills_game shell_desktop)
target_include_directories(hills_objects PRIVATE ${PROJECT_SOURCE_DIR}/examples/hills)

add_test(NAME hills_command COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/command.sh $<TARGET_FILE:hills>)
add_test(NAME hills_opens_in_tiled
  COMMAND tmxrasterizer ${PROJECT_SOURCE_DIR}/examples/hills/assets/level.tmx level.png)
set_tests_properties(hills_opens_in_tiled PROPERTIES ENVIRONMENT QT_QPA_PLATFORM=offscreen)
