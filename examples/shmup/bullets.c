#include "bullets.h"

#include "sprites.h"

static const int32_t capacities[BULLET_KINDS] = {MAX_ORBS, MAX_PELLETS, MAX_RICE, MAX_NEEDLES,
                                                 MAX_SHOTS};

int32_t bullets_first(bullet_kind kind) {
    int32_t first = 0;
    for (bullet_kind earlier = 0; earlier < kind; earlier++) {
        first += capacities[earlier];
    }
    return first;
}

int32_t bullets_total(const world *w) {
    int32_t total = 0;
    for (bullet_kind kind = 0; kind < SHOT; kind++) {
        total += w->bullet_counts[kind];
    }
    return total;
}

static void set_velocity(bullet *b) {
    const grz_fixed_vec velocity = polar(b->speed, b->angle);
    b->vx = velocity.x;
    b->vy = velocity.y;
}

void fire(world *w, grz_fixed_vec from, volley v) {
    const int32_t count = v.count ? v.count : 1;
    for (int32_t i = 0; i < count && w->bullet_counts[v.kind] < capacities[v.kind]; i++) {
        bullet *b = &w->bullets[bullets_first(v.kind) + w->bullet_counts[v.kind]++];
        *b = v.middle;
        b->x = from.x;
        b->y = from.y;
        b->angle += v.step ? v.step * (2 * i + 1 - count) / 2 : FIXED(360) * i / count;
        b->angle %= FIXED(360);
        set_velocity(b);
    }
}

void bullet_remove(world *w, bullet_kind kind, int32_t index) {
    bullet *pool = w->bullets + bullets_first(kind);
    pool[index] = pool[--w->bullet_counts[kind]];
}

static void steer(bullet *b) {
    const grz_fixed easing = b->cruise ? (b->cruise - b->speed) / 16 : 0;
    if (easing || b->turning) {
        b->speed += easing;
        b->angle += b->turning ? b->turn : 0;
        b->turning -= b->turning > 0;
        set_velocity(b);
    }
}

void bullets_update(world *w) {
    for (bullet_kind kind = 0; kind < BULLET_KINDS; kind++) {
        bullet *pool = w->bullets + bullets_first(kind);
        for (int32_t i = w->bullet_counts[kind] - 1; i >= 0; i--) {
            bullet *b = &pool[i];
            steer(b);
            b->x += b->vx;
            b->y += b->vy;
            if (!on_screen((grz_fixed_vec){b->x, b->y}, kind == SHOT ? 0 : 32)) {
                bullet_remove(w, kind, i);
            }
        }
    }
}

bullet_kind bullet_kind_at(int32_t place) {
    bullet_kind kind = 0;
    while (place >= bullets_first(kind + 1)) {
        kind++;
    }
    return kind;
}

static grz_shape hitbox_of(bullet_kind kind) {
    return hitbox_at(sprites.bullets[kind], (grz_fixed_vec){0, 0});
}

/* It is made each time, since the hitbox files may be edited while the game runs. */
static const grz_shape_table *enemy_hitboxes(void) {
    static uint8_t memory[GRZ_SHAPE_TABLE_BYTES(SHOT)];
    grz_shape hitboxes[SHOT];
    for (bullet_kind kind = 0; kind < SHOT; kind++) {
        hitboxes[kind] = hitbox_of(kind);
    }
    const grz_shape_table *table = NULL;
    grz_shape_table_make(&table, hitboxes, SHOT, memory, sizeof memory);
    return table;
}

grz_batch enemy_bullets(const world *w) {
    /* These follow from a bullet's place, so the world, which replays hash, does not store them. */
    static uint8_t kinds[MAX_BULLETS], layers[MAX_BULLETS];
    static grz_fixed angles[MAX_BULLETS];
    static int32_t marked[SHOT]; /* how many of each kind were alive at the last call */
    for (bullet_kind kind = 0; kind < SHOT; kind++) {
        const int32_t first = bullets_first(kind), end = first + w->bullet_counts[kind];
        for (int32_t i = first + marked[kind]; i < end; i++) {
            kinds[i] = (uint8_t)kind;
            layers[i] = (uint8_t)layer_of(kind);
        }
        for (int32_t i = end; i < first + marked[kind]; i++) {
            layers[i] = 0;
        }
        marked[kind] = w->bullet_counts[kind];
        for (int32_t i = first; bullet_turns(kind) && i < end; i++) {
            angles[i] = w->bullets[i].angle;
        }
    }
    static grz_batch_extras extras;
    extras = (grz_batch_extras){.shapes = enemy_hitboxes(), .shape_index = GRZ_ARRAY(kinds)};
    return (grz_batch){.count = bullets_first(SHOT),
                       .kind = GRZ_SHAPES,
                       .format = GRZ_FIXED_24_8,
                       .x = GRZ_FIELD(w->bullets, x),
                       .y = GRZ_FIELD(w->bullets, y),
                       .layers = GRZ_ARRAY(layers),
                       .angle = GRZ_ARRAY(angles),
                       .velocity_x = GRZ_FIELD(w->bullets, vx),
                       .velocity_y = GRZ_FIELD(w->bullets, vy),
                       .extras = &extras};
}

grz_batch ship_shots(const world *w, grz_shape *hitbox) {
    const bullet *pool = w->bullets + bullets_first(SHOT);
    *hitbox = hitbox_of(SHOT);
    grz_batch batch = {.count = w->bullet_counts[SHOT],
                       .format = GRZ_FIXED_24_8,
                       .x = GRZ_FIELD(pool, x),
                       .y = GRZ_FIELD(pool, y)};

    /* The hitbox file may hold any shape. Circles and upright boxes have the fastest kernels. */
    if (hitbox->kind == GRZ_NOTHING) {
        batch.count = 0;
    } else if (hitbox->kind == GRZ_CIRCLE) {
        batch.radius = GRZ_SAME(grz_to_pixels(hitbox->radius));
        batch.origin = grz_position(hitbox);
    } else if (hitbox->kind == GRZ_BOX) {
        batch.kind = GRZ_BOXES;
        batch.width = GRZ_SAME(grz_bounds(hitbox).width);
        batch.height = GRZ_SAME(grz_bounds(hitbox).height);
        batch.origin = grz_position(hitbox);
    } else {
        batch.kind = GRZ_SHAPES;
        batch.shape = hitbox;
    }
    return batch;
}
