graze_test(grid_reference EVERY_KERNEL SOURCES reference.c scene.c)
