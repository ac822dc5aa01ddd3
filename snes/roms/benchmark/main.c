/* Times the hot calls in master cycles, by how far the beam moves while they run.
 *
 * A figure is what a line of C costs: loading the arguments from variables, the call, storing its
 * answer, and the pauses in which the console refreshes its RAM. */
#include <snes.h>

#include "../text.h"
#include "results.h"

/* In beam.s. */
void beam_read(void);
extern u16 beam_line, beam_dot;

/* In plain.c. */
u8 plain_rect(const Rect *a, const Rect *b);
u8 plain_tile(s16 x, s16 y, const u8 *map, u16 width);
u8 plain_bullets(const Rect *r, const Bullets *bullets, u8 *hits, u8 capacity);

enum { LINE_CYCLES = 1364, DOT_CYCLES = 4, REPEATS = 16, BULLETS = 128 };

u16 cycles[TRIALS][VERSIONS];
u8 returned[TRIALS][VERSIONS];

static Rect box;
static const Rect target = {120, 104, 16, 16};
static s16 x = 100, y = 60;
static u16 columns = 16;
static const u8 *map;
static u8 tiles[16 * 14];
static Point corners[BULLETS];
static const Bullets bullets = {corners, sizeof(Point), BULLETS, 4, 4};
static u8 hits[BULLETS];
static u8 answer;

static void nothing(void) {
}

static void rect_in_assembly(void) {
    answer = collideRect(&box, &target);
}

static void rect_in_c(void) {
    answer = plain_rect(&box, &target);
}

static void tile_in_assembly(void) {
    answer = collideTile(x, y, map, columns);
}

static void tile_unexpanded(void) {
    answer = (collideTile)(x, y, map, columns);
}

static void tile_in_c(void) {
    answer = plain_tile(x, y, map, columns);
}

static void bullets_in_assembly(void) {
    answer = collideRectBullets(&target, &bullets, hits, BULLETS);
}

static void bullets_in_c(void) {
    answer = plain_bullets(&target, &bullets, hits, BULLETS);
}

typedef void (*Work)(void);

/* The start is read too, since the NMI waits for the pad and so ends at no fixed time. */
static u32 time_of(Work work, u8 repeats) {
    u16 frame;
    u16 line;
    u16 dot;
    WaitForVBlank();
    beam_read();
    frame = frame_count;
    line = beam_line;
    dot = beam_dot;
    for (; repeats != 0; --repeats) {
        work();
    }
    beam_read();
    return ((u32)(u16)(frame_count - frame) * FRAME_LINES + beam_line - line) * LINE_CYCLES +
           ((u32)beam_dot - dot) * DOT_CYCLES;
}

static void time_version(u8 trial, u8 version, Work work) {
    u8 is_batch = trial >= BULLETS_SPREAD;
    u8 repeats = is_batch ? 1 : REPEATS;
    u8 items = is_batch ? BULLETS : REPEATS;
    u32 spent = time_of(work, repeats);
    spent -= time_of(nothing, repeats);
    cycles[trial][version] = (u16)((spent + items - 1) / items);
    returned[trial][version] = answer;
}

/* Ends the number in the column given. */
static void put_number(u8 column, u8 row, u16 number) {
    char digits[6];
    u8 first = 5;
    digits[5] = 0;
    do {
        digits[--first] = (char)('0' + number % 10);
        number /= 10;
    } while (number != 0);
    text_put((u8)(column - 4 + first), row, digits + first, 0);
}

static void run(u8 trial, const char *name, Work in_assembly, Work in_c) {
    u8 row = (u8)(7 + 2 * trial);
    time_version(trial, IN_ASSEMBLY, in_assembly);
    time_version(trial, IN_C, in_c);
    text_put(1, row, name, 0);
    put_number(23, row, cycles[trial][IN_ASSEMBLY]);
    put_number(30, row, cycles[trial][IN_C]);
}

/* Scatters the bullets evenly over an area. */
static void scatter(s16 left, s16 top, u16 width, u16 height) {
    u8 i;
    for (i = 0; i != BULLETS; ++i) {
        corners[i].x = (s16)(left + (s16)(i * 158U % width));
        corners[i].y = (s16)(top + (s16)(i * 93U % height));
    }
}

int main(void) {
    setColor(BG_COLOR(0, 0), RGB(1, 2, 6));
    setColor(BG_COLOR(0, 1), RGB(29, 30, 31));
    text_load();
    text_put(1, 4, "MASTER CYCLES       ASM      C", 0);

    rectInit(&box, 112, 96, 16, 16);
    run(BOX_HIT, "BOX HIT", rect_in_assembly, rect_in_c);
    box.x = 20;
    run(MISS_LEFT, "MISS ON THE LEFT", rect_in_assembly, rect_in_c);
    box.x = 220;
    run(MISS_RIGHT, "MISS ON THE RIGHT", rect_in_assembly, rect_in_c);

    map = tiles;
    tiles[(y >> 3) * columns + (x >> 3)] = 7;
    run(TILE, "TILE", tile_in_assembly, tile_in_c);
    run(TILE_UNEXPANDED, "TILE WITHOUT MACRO", tile_unexpanded, tile_in_c);

    scatter(0, 0, SCREEN_WIDTH - 1, SCREEN_HEIGHT);
    corners[9].x = corners[90].x = target.x;
    corners[9].y = corners[90].y = target.y;
    run(BULLETS_SPREAD, "BULLET SPREAD", bullets_in_assembly, bullets_in_c);
    scatter(target.x, 0, target.width, 100);
    run(BULLETS_IN_COLUMN, "BULLET IN COLUMN", bullets_in_assembly, bullets_in_c);
    scatter(target.x, target.y, target.width, target.height);
    run(BULLETS_ALL_HIT, "BULLET ALL HIT", bullets_in_assembly, bullets_in_c);

    setScreenOn();
    return 0;
}
