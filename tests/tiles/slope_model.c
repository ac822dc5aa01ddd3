/* The box crosses the map one unit of x at a time. Within such a step it spans the same columns, so
 * each tile is a wall, or a floor or a ceiling whose height changes linearly. All is exact: heights
 * of faces are kept times the tile's width, which makes them whole.
 *
 * The rules leave two roundings open. In place of a tolerance, the model tries every choice:
 * - The straight line reaches a slope between whole units. The box takes any free one around it.
 * - A box keeps up to a unit from a slope, and its x is rounded too. So a wedge may stop it within
 *   two steps of where less than a unit is left for each slope, at any height at which it fits. It
 *   may also stop before a place that has room for it at no whole y, or pass through that. */
#include "slope_model.h"

#include <stdlib.h>

__extension__ typedef __int128 big;

enum { UP = -1, DOWN = 1, MOST_FACES = (LEVEL_ROWS + 2) * (LEVEL_COLUMNS + 2) };

typedef struct trial {
    const model_move *move;
    model_result claimed;
    model_verdict verdict;
    bool has_example;
    bool needs_cramp; /* the results being tried are right only on the way to a cramped place */
    bool allowed_if_cramped;
} trial;

/* The y at which the box would touch a tile, at the start and the end of a step. */
typedef struct face {
    int64_t side; /* DOWN for a floor, UP for a ceiling */
    int64_t before, after;
    bool on_tip; /* the step starts on a slope's tip, which is flat, and leads off it */
    bool one_way;
} face;

typedef struct surroundings {
    bool overlaps; /* at the start of the step */
    int32_t count;
    face faces[MOST_FACES];
} surroundings;

static int64_t sign(int64_t value) {
    return (value > 0) - (value < 0);
}

static int64_t clamp(int64_t value, int64_t low, int64_t high) {
    return value < low ? low : value > high ? high : value;
}

static int64_t floored(big value, big divisor) {
    return (int64_t)(value / divisor - (value % divisor < 0));
}

static uint32_t x_side(int64_t direction) {
    return direction < 0 ? GRZ_LEFT : GRZ_RIGHT;
}

static uint32_t y_side(int64_t direction) {
    return direction < 0 ? GRZ_UP : GRZ_DOWN;
}

static model_tile tile_at(const model_level *level, int64_t column, int64_t row) {
    const bool inside = column >= 0 && row >= 0 && column < LEVEL_COLUMNS && row < LEVEL_ROWS;
    return inside ? level->tiles[row][column]
                  : (model_tile){.kind = level->open ? GRZ_TILE_EMPTY : GRZ_TILE_SOLID};
}

/* The thickest that a slope is along the box, whose x is given from the tile's left side. */
static int64_t thickness(const model_move *move, model_tile slope, int64_t x) {
    const int64_t width = move->level->tile_width;
    const int64_t at = clamp(slope.left > slope.right ? x : x + move->width, 0, width);
    return slope.left * (width - at) + slope.right * at;
}

/* Where a tile's top or bottom stops a box at x. */
static int64_t face_height(const model_move *move, int64_t column, int64_t row, int64_t side,
                           int64_t x) {
    const model_tile tile = tile_at(move->level, column, row);
    const int64_t width = move->level->tile_width;
    const int64_t height = move->level->tile_height * width;
    const bool sloped = tile.kind == (side == DOWN ? GRZ_TILE_FLOOR : GRZ_TILE_CEILING);
    const int64_t filled = sloped ? thickness(move, tile, x - column * width) : height;
    return side == DOWN ? (row + 1) * height - filled - move->height * width
                        : row * height + filled;
}

static face face_of(const model_move *move, int64_t column, int64_t row, int64_t side, int64_t x,
                    int64_t step) {
    face f = {.side = side,
              .before = face_height(move, column, row, side, x),
              .after = face_height(move, column, row, side, x + step),
              .one_way = tile_at(move->level, column, row).kind == GRZ_TILE_ONE_WAY};
    f.on_tip = f.after * side > f.before * side &&
               face_height(move, column, row, side, x - step) == f.before;
    return f;
}

static bool blocks(const model_move *move, model_tile tile) {
    if (tile.kind == GRZ_TILE_FLOOR || tile.kind == GRZ_TILE_CEILING) {
        return tile.left > 0 || tile.right > 0;
    }
    return tile.kind == GRZ_TILE_SOLID || (tile.kind == GRZ_TILE_ONE_WAY && !move->drop_through);
}

/* What lies above and below a box at the height y / scale, as it goes from x by a step of -1, 0
 * or 1. */
static void look(surroundings *out, const model_move *move, int64_t x, int64_t step, int64_t y,
                 int64_t scale) {
    const int64_t width = move->level->tile_width;
    out->overlaps = false;
    out->count = 0;
    for (int64_t column = floored(x - (step < 0), width);
         column * width < x + move->width + (step > 0); column++) {
        for (int64_t row = -1; row <= LEVEL_ROWS; row++) {
            const model_tile tile = tile_at(move->level, column, row);
            if (!blocks(move, tile)) {
                continue;
            }
            const bool below = y * width <= face_height(move, column, row, DOWN, x) * scale;
            const face f = face_of(move, column, row, below ? DOWN : UP, x, step);
            if (below || !f.one_way) {
                out->overlaps |= !below && y * width < f.before * scale;
                out->faces[out->count++] = f;
            }
        }
    }
}

/* The nearest floor or ceiling at the end of a step; a far one if there is none. */
static face nearest(const surroundings *around, int64_t side) {
    const int64_t far = side * (INT64_C(1) << 50);
    face best = {.side = side, .before = far, .after = far};
    for (int32_t i = 0; i < around->count; i++) {
        const face f = around->faces[i];
        best = f.side == side && f.after * side < best.after * side ? f : best;
    }
    return best;
}

/* The whole y that is nearest to a face without passing it. */
static int64_t resting_on(const model_move *move, face f) {
    return f.side * floored(f.side * f.after, move->level->tile_width);
}

static bool fits(const model_move *move, int64_t x, int64_t y) {
    surroundings around;
    look(&around, move, x, 0, y, 1);
    return !around.overlaps;
}

static bool same(model_result a, model_result b) {
    return a.x == b.x && a.y == b.y && a.blocked == b.blocked && a.stuck == b.stuck;
}

static void allow(trial *t, model_result result) {
    /* In a cramped place the box is within a unit of both slopes, and either may deflect it. */
    model_result either = result;
    either.blocked ^= (result.blocked ^ t->claimed.blocked) & (GRZ_UP | GRZ_DOWN);
    t->allowed_if_cramped |= same(either, t->claimed);
    if (t->needs_cramp) {
        return;
    }
    t->verdict.several |= t->has_example && !same(result, t->verdict.example);
    t->has_example = true;
    t->verdict.allowed |= same(result, t->claimed);
    t->verdict.example = result;
}

/* Ends a move by going `left` further on y, but not past the height that it was aimed at. */
static void finish_y(trial *t, model_result at, int64_t left) {
    const int64_t side = sign(left);
    const int64_t length = clamp((t->move->y + t->move->dy - at.y) * side, 0, left * side);
    if (length > 0) {
        surroundings around;
        look(&around, t->move, at.x, 0, at.y, 1);
        const int64_t room = (resting_on(t->move, nearest(&around, side)) - at.y) * side;
        at.y += side * clamp(length, 0, room);
        at.blocked |= length > room ? y_side(side) : 0;
    }
    allow(t, at);
}

/* Whether stay_grounded holds the box to a floor that it rests on, and that falls in this step. */
static bool descends(const model_move *move, const surroundings *around, int64_t y) {
    bool found = false;
    for (int32_t i = 0; i < around->count; i++) {
        const face f = around->faces[i];
        found |=
            f.side == DOWN && f.after > f.before && f.before < (y + 1) * move->level->tile_width;
    }
    return found && move->stay_grounded && move->dy >= 0;
}

/* Allows a stop here if the floor and the ceiling are about to close on the box. */
static void try_wedge(trial *t, model_result at, face ground, face roof, int64_t y_left) {
    const int64_t width = t->move->level->tile_width;
    const int64_t slopes = (ground.before != ground.after) + (roof.before != roof.after);
    const int64_t room = ground.after - roof.after;
    const int64_t shrinks_by = ground.before - roof.before - room;
    if (room - (shrinks_by > 0 ? shrinks_by : 0) >= slopes * width) {
        return;
    }
    t->needs_cramp = shrinks_by <= 0;
    at.blocked |= x_side(t->move->dx) | GRZ_UP | GRZ_DOWN;
    for (at.y = floored(roof.before, width); at.y * width <= ground.before; at.y++) {
        if (fits(t->move, at.x, at.y)) {
            finish_y(t, at, y_left);
        }
    }
    t->needs_cramp = false;
}

/* Goes on along x, rising and sinking as the slopes demand, and then along y. */
static void finish_x(trial *t, model_result at, int64_t y_left) {
    const model_move *move = t->move;
    bool *happened = t->verdict.happened;
    const int64_t step = sign(move->dx);
    const int64_t width = move->level->tile_width;
    int64_t between = 0; /* how far the box is below at.y, where it fits at no whole y */
    for (bool lowered = false; at.x != move->x + move->dx; at.x += step) {
        surroundings around;
        look(&around, move, at.x, step, at.y * width + between, width);
        const bool descending = descends(move, &around, at.y);
        at.blocked |= descending ? GRZ_DOWN : 0;
        if (around.overlaps) {
            at.blocked |= x_side(step);
            break;
        }
        const face ground = nearest(&around, DOWN);
        const face roof = nearest(&around, UP);
        const int64_t lowest = resting_on(move, ground);
        const int64_t highest = resting_on(move, roof);
        try_wedge(t, at, ground, roof, y_left);
        if (ground.after < roof.after) {
            happened[WEDGED] = true;
            return;
        }
        between = lowest < highest ? ground.after - lowest * width : 0;
        if (between > 0) {
            happened[CRAMPED] = true;
            at.y = lowest;
            continue;
        }
        happened[BORDERLINE] |= descending && (lowered || (ground.one_way && lowest == at.y));
        lowered = !descending && highest > at.y;
        if (descending || lowest < at.y) {
            happened[lowest < at.y ? LIFTED : DESCENDED] = true;
            at.blocked |= GRZ_DOWN;
            at.y = lowest;
        } else if (lowered) {
            happened[LOWERED] = true;
            at.blocked |= GRZ_UP;
            at.y = highest;
        }
    }
    if (between == 0) {
        finish_y(t, at, y_left);
    }
}

/* A fraction of a step. */
typedef struct instant {
    big over, under;
} instant;

/* When a box that goes from y / |dx| by dy / |dx| reaches a face; the step's end if it does not. */
static instant contact_time(const model_move *move, face f, int64_t y) {
    const int64_t width = move->level->tile_width;
    const int64_t before = f.side * (f.before * llabs(move->dx) - y * width);
    const int64_t after = f.side * (f.after * llabs(move->dx) - (y + move->dy) * width);
    return after < 0 ? (instant){before, before - after} : (instant){1, 1};
}

/* A flat face ends the move on y. A slope only puts off the rest of it until x is done, so that a
 * jump uphill loses no height and a fall downhill stays on the ground. Returns whether the box fits
 * where it is to land. */
static bool land(trial *t, int64_t x, int64_t y, int64_t side, bool sloped) {
    const model_move *move = t->move;
    const bool is_free = fits(move, x, y);
    if (is_free) {
        finish_x(t, (model_result){x, y, y_side(side), false}, sloped ? move->y + move->dy - y : 0);
    }
    return is_free;
}

/* Whether a tip that the box rests on has more slope behind it, which makes it only a joint. */
static bool on_joint(const model_move *move, face tip, int64_t x) {
    surroundings behind;
    look(&behind, move, x, -sign(move->dx), tip.before, move->level->tile_width);
    bool found = false;
    for (int32_t i = 0; i < behind.count; i++) {
        const face f = behind.faces[i];
        found |=
            f.side == tip.side && f.before == tip.before && f.after * f.side < f.before * f.side;
    }
    return found;
}

static void hit_face(trial *t, face f, int64_t x, int64_t y, instant time) {
    const model_move *move = t->move;
    const bool sloped = f.before != f.after && (!f.on_tip || time.over > 0 || on_joint(move, f, x));
    const big over = y * time.under + move->dy * time.over;
    const big under = llabs(move->dx) * time.under;
    bool landed = false;
    t->verdict.happened[HIT_SLOPE] |= sloped;
    for (int64_t ahead = 0; ahead <= (time.over > 0); ahead++) {
        for (int64_t whole = floored(over, under); whole <= -floored(-over, under); whole++) {
            landed |= land(t, x + ahead * sign(move->dx), whole, f.side, sloped);
        }
    }
    if (!landed) { /* a sharp valley holds none of them, so the box rests on its near side */
        surroundings around;
        look(&around, move, x, 0, y, llabs(move->dx));
        landed = land(t, x, resting_on(move, nearest(&around, f.side)), f.side, sloped);
    }
    t->verdict.happened[CRAMPED] |= !landed;
    for (; !landed; x -= sign(move->dx), y -= move->dy) { /* it backs off along its line */
        landed = land(t, x, floored(y, llabs(move->dx)), f.side, sloped);
        landed |= land(t, x, -floored(-y, llabs(move->dx)), f.side, sloped);
    }
}

/* y is rounded onward if it can be, or the box would land on a one-way tile that it has passed. */
static void hit_wall(trial *t, int64_t x, int64_t y) {
    const model_move *move = t->move;
    const int64_t onward = sign(move->dy);
    model_result at = {x, -onward * floored(-onward * y, llabs(move->dx)), x_side(move->dx), false};
    at.y -= fits(move, at.x, at.y) ? 0 : onward;
    if (fits(move, at.x, at.y)) {
        finish_y(t, at, move->y + move->dy - at.y);
    } else {
        t->verdict.happened[CRAMPED] = true;
        hit_wall(t, x - sign(move->dx), y - move->dy);
    }
}

/* The straight line, up to the first contact. A wall is found before the step is taken, so faces
 * come before corners, and on an exact corner x goes on. */
static void follow_line(trial *t) {
    const model_move *move = t->move;
    const int64_t steps = llabs(move->dx);
    for (int64_t i = 0; i < steps; i++) {
        const int64_t x = move->x + i * sign(move->dx);
        const int64_t y = move->y * steps + i * move->dy;
        surroundings around;
        look(&around, move, x, sign(move->dx), y, steps);
        if (around.overlaps) {
            hit_wall(t, x, y);
            return;
        }
        instant first = {1, 1};
        for (int32_t k = 0; k < around.count; k++) {
            const instant time = contact_time(move, around.faces[k], y);
            first = time.over * first.under < first.over * time.under ? time : first;
        }
        if (first.over < first.under) {
            for (int32_t k = 0; k < around.count; k++) {
                const instant time = contact_time(move, around.faces[k], y);
                if (time.over * first.under == first.over * time.under) {
                    hit_face(t, around.faces[k], x, y, time);
                }
            }
            return;
        }
    }
    allow(t, (model_result){.x = move->x + move->dx, .y = move->y + move->dy});
}

/* Returns false if the box is stuck. */
static bool push_out(model_move *move) {
    static const int64_t directions[4][2] = {{0, -1}, {-1, 0}, {1, 0}, {0, 1}};
    const model_level *level = move->level;
    for (int64_t length = 0; 2 * length <= level->tile_width + level->tile_height; length++) {
        for (int32_t i = 0; i < 4; i++) {
            const int64_t x = move->x + directions[i][0] * length;
            const int64_t y = move->y + directions[i][1] * length;
            const int64_t tile = directions[i][0] ? level->tile_width : level->tile_height;
            if (2 * length <= tile && fits(move, x, y)) {
                move->x = x;
                move->y = y;
                return true;
            }
        }
    }
    return false;
}

model_verdict model_judge(const model_move *move, model_result result) {
    model_move freed = *move;
    trial t = {.move = &freed, .claimed = result};
    const bool stuck = !push_out(&freed);
    const model_result start = {freed.x, freed.y, 0, stuck};
    t.verdict.happened[PUSHED_OUT] = freed.x != move->x || freed.y != move->y;
    surroundings around;
    look(&around, &freed, start.x, sign(move->dx), start.y, 1);
    if (stuck) {
        allow(&t, start);
    } else if (move->dx == 0) {
        finish_y(&t, start, move->dy);
    } else if (move->dy == 0 || descends(&freed, &around, start.y)) {
        finish_x(&t, start, 0);
    } else {
        follow_line(&t);
    }
    t.verdict.allowed |= t.verdict.happened[CRAMPED] && t.allowed_if_cramped;
    return t.verdict;
}
