#include "scenery.h"

#include "dice.h"
#include "paint.h"

enum { DEEPEST_SHADE = 64 };

/* A picture of the whole level, clear where nothing is painted. */
typedef uint8_t layer[LEVEL_HEIGHT][LEVEL_WIDTH][4];

static layer flowers, dune, ground;
static uint64_t dune_hash; /* of the mask that `dune` shows */

static uint32_t noise(int32_t x, int32_t y) {
    return scramble((uint32_t)x * 7919U + (uint32_t)y * 104729U);
}

static void draw_disc(const grz_canvas *screen, int32_t x, int32_t y, int32_t radius,
                      grz_color color) {
    for (int32_t row = -radius; row <= radius; row++) {
        int32_t half = radius;
        while (half * half + row * row > radius * radius + radius) {
            half--;
        }
        paint_rect(screen, x - half, y + row, 2 * half + 1, 1, color);
    }
}

/* A range of hills, `far` times as far away as the level, with firs on it or not. */
static void draw_range(const grz_canvas *screen, int32_t far, int32_t top, bool wooded,
                       grz_color color) {
    for (int32_t x = 0; x < SCREEN_WIDTH; x++) {
        const int32_t along = x + (int32_t)screen->camera.x / far + 90 * far;
        const int32_t from_trunk = along % 9 < 4 ? 4 - along % 9 : along % 9 - 4;
        const int32_t fir = wooded ? (int32_t)(noise(along / 9, far) % 17) - 3 * from_trunk : 0;
        const int32_t y = top + wave(along * 1.1, 14) + wave(along * 2.9, 5) - (fir > 0 ? fir : 0);
        paint_rect(screen, x, y - (int32_t)screen->camera.y / far, 1, SCREEN_HEIGHT, color);
    }
}

void scenery_draw_sky(const grz_canvas *screen, int32_t tick) {
    static const grz_color dusk[] = {0x5560a8ff, 0x6668b0ff, 0x7c70b4ff, 0x9878b4ff, 0xb682b0ff,
                                     0xd48ea8ff, 0xec9e9cff, 0xfab494ff, 0xffca94ff, 0xffdca0ff};
    for (int32_t i = 0; i < 10; i++) {
        paint_rect(screen, 0, i * 13, SCREEN_WIDTH, i < 9 ? 13 : SCREEN_HEIGHT, dusk[i]);
        paint_rect(screen, 0, i * 13 - 2, SCREEN_WIDTH, 1, dusk[i]);
    }
    draw_disc(screen, 96, 84, 30, 0xfff2c030U);
    draw_disc(screen, 96, 84, 21, 0xfff6d4ffU);
    for (int32_t i = 0; i < 6; i++) {
        const int32_t x = 400 - (i * 131 + (int32_t)screen->camera.x / 10 + tick / 20) % 480;
        const int32_t y = 28 + i * 29 % 56;
        paint_rect(screen, x, y, 62, 3, 0xffe0d070U);
        paint_rect(screen, x + 9, y - 3, 38, 3, 0xffe0d070U);
        paint_rect(screen, x + 24, y + 3, 46, 2, 0xffe0d040U);
    }
    draw_range(screen, 8, 122, false, 0xc890b0ffU);
    draw_range(screen, 5, 152, true, 0x8f78a8ffU);
    draw_range(screen, 3, 190, true, 0x5a608effU);
}

/* The colour of a pixel that has `depth` solid ones above it. */
typedef grz_color shader(int32_t x, int32_t y, int32_t depth);

static grz_color earth(int32_t x, int32_t y, int32_t depth) {
    static const grz_color soil[] = {0x96603fff, 0x7d4e3cff, 0x653f3aff, 0x4f3236ff};
    const int32_t turf = 5 + (int32_t)(noise(x / 2, 0) % 3);
    if (depth < turf + 2) {
        return depth < 2 ? 0xc4e468ff : depth < turf ? 0x62ae4aff : 0x4f3236ff;
    }
    return soil[(depth + (x + y) % 2 * 3) / 20] + (noise(x / 3, y / 2) % 37 == 0 ? 0x20201800U : 0);
}

static grz_color stone(int32_t x, int32_t y, int32_t depth) {
    const int32_t along = x + y / 8 % 2 * 8;
    if (depth < 2) {
        return depth == 0 ? 0xf4e2d0ff : 0xc8b4b8ff;
    }
    if (y % 8 == 7 || along % 16 == 15) {
        return 0x4a4260ff;
    }
    return (y % 8 == 0 ? 0x8e849cffU : 0x746c88ffU) + noise(along / 16, y / 8) % 3 * 0x08070600U;
}

static grz_color sand(int32_t x, int32_t y, int32_t depth) {
    static const grz_color strata[] = {0xeebc74ff, 0xe4ac68ff, 0xeab46eff, 0xd89c60ff};
    (void)depth;
    return strata[(y + 16 + wave(x * 3, 4)) / 7 % 4] - (noise(x, y) % 19 == 0 ? 0x18181000U : 0);
}

static grz_canvas canvas_of(layer pixels) {
    return (grz_canvas){.rgba = pixels[0][0], .width = LEVEL_WIDTH, .height = LEVEL_HEIGHT};
}

/* Colours a mask's pixels within a rectangle. */
static void shade_mask(const grz_canvas *canvas, const grz_mask *mask, grz_rect box,
                       shader *color) {
    for (int32_t x = (int32_t)box.x; x < box.x + box.width; x++) {
        int32_t depth = -1;
        for (int32_t y = (int32_t)box.y; y < box.y + box.height; y++) {
            depth = grz_mask_get(mask, x, y) ? depth + (depth < DEEPEST_SHADE) : -1;
            if (depth >= 0) {
                paint_rect(canvas, x, y, 1, 1, color(x, y, depth));
            }
        }
    }
}

static void plant_flowers(const grz_mask *soil) {
    const grz_canvas canvas = canvas_of(flowers);
    static const grz_color petals[] = {0xffffffff, 0xffd44fff, 0xff7a94ff};
    for (int32_t x = 0; x < LEVEL_WIDTH; x++) {
        const uint32_t kind = noise(x, 1) % 64;
        const int32_t stalk = kind < 3 ? 5 : 1 + (int32_t)kind % 3;
        for (int32_t y = 0; kind < 20 && y < LEVEL_HEIGHT; y++) {
            if (grz_mask_get(soil, x, y) && !grz_mask_get(soil, x, y - 1)) {
                paint_rect(&canvas, x, y - stalk, 1, stalk, 0x8cc858ffU);
                paint_rect(&canvas, x - 1, y - 6, 3, kind < 3 ? 2 : 0, petals[kind % 3]);
            }
        }
    }
}

static void paint_material(const grz_level *level, bool of_stone) {
    static uint8_t memory[GRZ_MASK_BYTES(LEVEL_WIDTH, LEVEL_HEIGHT)];
    const grz_canvas canvas = canvas_of(ground);
    grz_mask mask;
    grz_rect box;
    grz_mask_blank(&mask, LEVEL_WIDTH, LEVEL_HEIGHT, memory, sizeof memory);
    for (const grz_object *o = level->objects; o < level->objects + level->object_count; o++) {
        const bool is_stone = is_marked(o, "stone");
        for (int32_t i = 0; o->in_map && is_stone == of_stone && i < o->shape_count; i++) {
            grz_mask_paint(&mask, &o->shapes[i], true);
        }
    }
    grz_mask_bounds(&mask, &box);
    shade_mask(&canvas, &mask, box, of_stone ? stone : earth);
    if (!of_stone) {
        plant_flowers(&mask);
    }
}

void scenery_load(const grz_level *level) {
    paint_material(level, false);
    paint_material(level, true);
}

/* The sand's outline is lit by its smooth normal, so each new crater has a sunny side. */
static void light_sand(const grz_canvas *canvas, const grz_shape *shape, grz_rect box) {
    const grz_mask *mask = shape->mask;
    for (int32_t y = (int32_t)box.y; y < box.y + box.height; y++) {
        for (int32_t x = (int32_t)box.x; x < box.x + box.width; x++) {
            if (grz_mask_get(mask, x, y) &&
                !(grz_mask_get(mask, x - 2, y) && grz_mask_get(mask, x + 2, y) &&
                  grz_mask_get(mask, x, y - 2) && grz_mask_get(mask, x, y + 2))) {
                grz_vec normal;
                grz_mask_normal(shape, x + 0.5, y + 0.5, &normal);
                const double light = -0.6 * normal.x - 0.8 * normal.y;
                paint_rect(canvas, x, y, 1, 1,
                           light > 0 ? 0xfff4c800U + (uint32_t)(light * 250)
                                     : 0x6a3c3800U + (uint32_t)(light * -200));
            }
        }
    }
}

static void paint_dune(const grz_shape *shape) {
    const grz_canvas canvas = canvas_of(dune);
    grz_rect box;
    for (int32_t i = 0; i < LEVEL_WIDTH * LEVEL_HEIGHT; i++) {
        canvas.rgba[4 * i + 3] = 0;
    }
    grz_mask_bounds(shape->mask, &box);
    shade_mask(&canvas, shape->mask, box, sand);
    light_sand(&canvas, shape, box);
}

static void draw_layer(const grz_canvas *screen, layer pixels) {
    paint_picture(screen, (picture){pixels[0][0], LEVEL_WIDTH, LEVEL_HEIGHT, 4 * LEVEL_WIDTH},
                  -(int32_t)screen->camera.x, -(int32_t)screen->camera.y, NULL);
}

void scenery_draw_ground(const grz_canvas *screen, const hills *h) {
    const uint64_t hash = sand_hash(h);
    if (hash != dune_hash) {
        dune_hash = hash;
        paint_dune(&h->sand_shape);
    }
    draw_layer(screen, flowers);
    draw_layer(screen, dune);
    draw_layer(screen, ground);
}
