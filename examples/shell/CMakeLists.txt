# The portable part, which like the games needs no C library.
add_library(shell_portable STATIC font.c paint.c replay.c)
target_include_directories(shell_portable PUBLIC .)
target_link_libraries(shell_portable PUBLIC graze::graze)
# A fused multiply and add rounds differently, and a replay must not depend on the CPU.
target_compile_options(shell_portable PUBLIC $<$<C_COMPILER_ID:GNU,Clang,AppleClang>:-ffp-contract=off>)

find_package(PkgConfig REQUIRED)
pkg_check_modules(sdl2 REQUIRED IMPORTED_TARGET GLOBAL sdl2)

add_library(shell_desktop STATIC
  desktop/assets.c desktop/controls.c desktop/levels.c desktop/options.c
  desktop/recorder.c desktop/summary.c desktop/system.c desktop/window.c)
# SDL.h would bring in immintrin.h, which takes longer to compile than any of these files.
target_compile_definitions(shell_desktop PUBLIC _XOPEN_SOURCE=700 _DARWIN_C_SOURCE SDL_DISABLE_IMMINTRIN_H)
target_link_libraries(shell_desktop PUBLIC shell_portable graze::import PkgConfig::sdl2)
