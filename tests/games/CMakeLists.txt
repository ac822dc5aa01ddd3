graze_test(games_replay SOURCES replay.c LIBRARIES shell_portable)
graze_test(games_paint SOURCES paint.c LIBRARIES shell_portable)

# These hold the shoot-em-up itself, on the desktop's assets and controls.
foreach(part rules game_shell reload gamepad)
  graze_test(games_${part} SOURCES ${part}.c LIBRARIES shmup_game shell_desktop)
  target_link_libraries(test_games_${part} PRIVATE shmup_game)
endforeach()

set(here ${CMAKE_CURRENT_SOURCE_DIR})
add_test(NAME games_command COMMAND sh ${here}/command.sh $<TARGET_FILE:shmup>)
add_test(NAME games_window COMMAND sh ${here}/window.sh $<TARGET_FILE:shmup>)
add_test(NAME games_soak COMMAND ${PROJECT_SOURCE_DIR}/scripts/soak 3000 $<TARGET_FILE:shmup>)
set_tests_properties(games_command games_window PROPERTIES TIMEOUT 180)
