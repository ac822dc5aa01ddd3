/* The functions that run workloads, in the order of the table: SUITE(x) is bench_x(bench *).
 * No include guard: main.c reads the list twice. */
SUITE(bullets)
SUITE(swept_rotated)
SUITE(masks)
SUITE(tile_moves)
SUITE(world)
SUITE(grid)
SUITE(grid_query)
SUITE(separate)
SUITE(nearest)
SUITE(swept_shots)
