add_subdirectory(shell)

# graze_game(NAME SOURCES...)
# Builds the program NAME, which loads its files from the assets folder beside the caller. Tests
# can link NAME_game, which is the game without a shell.
function(graze_game name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" SOURCES)
  add_library(${name}_game OBJECT ${arg_UNPARSED_ARGUMENTS} ${arg_SOURCES})
  target_link_libraries(${name}_game PUBLIC shell_portable)
  target_compile_definitions(${name}_game INTERFACE GAME_ASSETS="${CMAKE_CURRENT_SOURCE_DIR}/assets")

  add_executable(${name} ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/shell/desktop/main.c)
  target_link_libraries(${name} PRIVATE ${name}_game shell_desktop)
endfunction()

file(GLOB games RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS */CMakeLists.txt)
list(TRANSFORM games REPLACE /CMakeLists.txt "")
list(REMOVE_ITEM games shell)
foreach(game ${games})
  add_subdirectory(${game})
endforeach()
