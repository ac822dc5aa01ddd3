find_package(Threads REQUIRED)

graze_test(batch EVERY_KERNEL SOURCES batch.c LIBRARIES Threads::Threads)
graze_test(batch_random EVERY_KERNEL SOURCES seeded.c scene.c)
graze_test(batch_grazes EVERY_KERNEL SOURCES swept_grazes.c scene.c LIBRARIES geometry_samples)
graze_test(batch_masks EVERY_KERNEL SOURCES masks.c)
