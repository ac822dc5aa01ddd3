graze_test(combat EVERY_KERNEL LIBRARIES geometry_samples
  SOURCES main.c figure.c lasers.c sectors.c swings.c poses.c frames.c stamps.c)
