/* The functions that run workloads, in the order of the table: SUITE(x) is bench_x(bench *).
 * No include guard: main.c reads the list twice. */
SUITE(bullets)
SUITE(swept_rotated)
SUITE(boss)
SUITE(grid)
SUITE(grid_query)
SUITE(two_shapes)
SUITE(masks)
SUITE(tile_calls)
SUITE(tile_moves)
SUITE(world)
