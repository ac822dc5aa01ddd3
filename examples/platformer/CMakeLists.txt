graze_game(platformer SOURCES art.c attract.c game.c play.c)
