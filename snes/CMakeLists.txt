# The 16-bit collision library as the desktop builds it. ROMs are built by build.sh, with cc65.
add_library(graze_snes STATIC src/circle.c src/hot.c src/map.c src/rect.c)
target_include_directories(graze_snes PUBLIC include)
set_target_properties(graze_snes PROPERTIES C_STANDARD 90)
