# The 16-bit collision library as the desktop builds it. ROMs are built by build.sh, with cc65.
add_library(graze_snes STATIC src/circle.c src/hot.c src/map.c src/rect.c)
target_include_directories(graze_snes PUBLIC include)
set_target_properties(graze_snes PROPERTIES C_STANDARD 90)

# The emulator with no window, for the tests and for screenshots.
find_path(LIBRETRO_INCLUDE_DIR libretro.h PATH_SUFFIXES libretro-common NO_CACHE)
if(LIBRETRO_INCLUDE_DIR)
  add_library(snes_emulator STATIC EXCLUDE_FROM_ALL host/emulator.c)
  target_include_directories(snes_emulator PUBLIC host include)
  target_include_directories(snes_emulator SYSTEM PRIVATE ${LIBRETRO_INCLUDE_DIR})
  target_compile_definitions(snes_emulator PRIVATE _XOPEN_SOURCE=700)
  target_link_libraries(snes_emulator PRIVATE ${CMAKE_DL_LIBS})

  add_executable(snes_screenshot EXCLUDE_FROM_ALL host/screenshot.c)
  target_link_libraries(snes_screenshot PRIVATE snes_emulator shell_portable graze::import)
endif()
