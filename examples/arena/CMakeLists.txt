graze_game(arena arena.c game.c)
target_link_libraries(arena_game PUBLIC graze_snes)
target_include_directories(arena_game PUBLIC .)
