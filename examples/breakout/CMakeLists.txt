graze_game(breakout SOURCES art.c ball.c game.c levels.c rules.c)
