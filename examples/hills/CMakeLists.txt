graze_game(hills SOURCES art.c attract.c game.c grenades.c hero.c play.c scenery.c)
