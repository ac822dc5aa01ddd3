file(GLOB sources CONFIGURE_DEPENDS *.c view/*.c)
graze_game(shmup ${sources})
target_include_directories(shmup_game PUBLIC .)
