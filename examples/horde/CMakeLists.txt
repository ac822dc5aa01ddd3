graze_game(horde SOURCES game.c pilot.c rules.c start.c view.c)
