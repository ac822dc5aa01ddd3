#include "collide.h"

#include "bullets.h"
#include "effects.h"
#include "enemies.h"
#include "lasers.h"
#include "ship.h"
#include "sprites.h"
#include "terrain.h"

enum { MAX_PAIRS = MAX_SHOTS * MAX_ENEMIES, MAX_PARTS = 16 };
enum { WEAK_POINT_DAMAGE = 3, CRATER_RADIUS = 6, GRAZE_POINTS = 50, CLEARED_POINTS = 10 };

static grz_hit hits[MAX_BULLETS];

/* One tick's tests. */
typedef struct pass {
    world *w;
    findings *found;
    grz_query query;
    grz_shape cockpit;
    grz_batch bullets; /* the enemy's */
    ground ground;
} pass;

static grz_fixed_vec fixed_of(grz_vec at) {
    return (grz_fixed_vec){grz_to_fixed(at.x), grz_to_fixed(at.y)};
}

static void graze(pass *p, uint32_t *grazed) {
    if (!*grazed) {
        *grazed = true;
        p->w->grazes++;
        p->w->ship.glint = 8;
        world_score(p->w, GRAZE_POINTS);
        throw_sparks(p->w, p->w->ship.at, 1, 0xffffffff);
    }
}

static void strike(pass *p, const char *killer, const grz_shape *victim, const grz_shape *shape) {
    p->found->hits++;
    if (p->w->ship.shield == 0 && !p->w->ship.struck) {
        p->w->ship.struck = true;
        p->found->killer = killer;
        p->found->victim_shape = *victim;
        p->found->killer_shape = *shape;
    }
}

/* One pass over bullets of several kinds answers both what hit the ship and what grazed it. */
static void ship_against_bullets(pass *p) {
    static const char *const names[] = {
        [ORB] = "an orb", [PELLET] = "a pellet", [RICE] = "a grain of rice"};
    grz_shape item = {0};
    const grz_query query = {
        .graze = GRAZE_DISTANCE, .layers = ~layer_of(NEEDLE), .stats = p->query.stats};
    const int32_t count = grz_batch_hits(&p->bullets, &p->cockpit, &query, hits, COUNT_OF(hits));
    for (int32_t i = 0; i < count; i++) {
        if (hits[i].kind == GRZ_GRAZE) {
            graze(p, &p->w->bullets[hits[i].index].grazed);
        } else if (grz_batch_item(&item, &p->bullets, hits[i].index) == GRZ_OK) {
            strike(p, names[bullet_kind_at(hits[i].index)], &p->cockpit, &item);
        }
    }
}

static void shift_back(grz_shape *shape, grz_fixed_vec moved, double time) {
    grz_shift(shape, grz_to_pixels(moved.x) * (time - 1), grz_to_pixels(moved.y) * (time - 1));
}

/* A needle could jump over the cockpit in one tick, so both are swept. */
static void ship_against_needles(pass *p) {
    grz_shape item = {0};
    grz_timed_hit timed[MAX_NEEDLES];
    /* The needles come last, so the last slice of that size holds them all. */
    const int32_t slices = p->bullets.count / MAX_NEEDLES;
    const grz_query query = {.graze = GRAZE_DISTANCE,
                             .layers = layer_of(NEEDLE),
                             .slice = slices - 1,
                             .slice_count = slices,
                             .stats = p->query.stats};
    const grz_fixed_vec moved = p->w->ship.moved;
    const int32_t count = grz_batch_sweep(&p->bullets, &p->cockpit, grz_to_pixels(moved.x),
                                          grz_to_pixels(moved.y), &query, timed, MAX_NEEDLES);
    for (int32_t i = 0; i < count; i++) {
        bullet *needle = &p->w->bullets[timed[i].index];
        if (timed[i].kind == GRZ_GRAZE) {
            graze(p, &needle->grazed);
        } else if (grz_batch_item(&item, &p->bullets, timed[i].index) == GRZ_OK) {
            grz_shape cockpit = p->cockpit;
            shift_back(&cockpit, moved, timed[i].time);
            shift_back(&item, (grz_fixed_vec){needle->vx, needle->vy}, timed[i].time);
            strike(p, "a needle", &cockpit, &item);
        }
    }
}

/* The circle or the link of a laser that a touch names. */
static grz_shape laser_piece(const grz_laser *chain, int32_t index, const grz_shape *cockpit) {
    const grz_laser_point a = chain->points[index];
    grz_shape piece = {0};
    grz_circle(&piece, a.x, a.y, a.radius);
    if (!grz_overlap(&piece, cockpit) && index + 1 < chain->count) {
        const grz_laser_point b = chain->points[index + 1];
        grz_capsule(&piece, a.x, a.y, b.x, b.y, a.radius < b.radius ? a.radius : b.radius);
    }
    return piece;
}

static void ship_against_laser(pass *p, laser *l) {
    grz_laser_point points[LASER_POINTS];
    const grz_laser chain = laser_chain(l, points);
    grz_laser_touch touch = {0};
    grz_laser_test(&chain, &p->cockpit, GRAZE_DISTANCE, &touch);
    if (touch.hit) {
        const grz_shape piece = laser_piece(&chain, touch.index, &p->cockpit);
        strike(p, "a laser", &p->cockpit, &piece);
    } else if (touch.grazed) {
        graze(p, &l->grazed);
    }
}

static void ship_against_enemy(pass *p, const enemy *e) {
    const grz_pose pose = enemy_pose(e);
    int32_t index = 0;
    if (grz_frame_hits(&sprites.enemies[e->kind]->frames[0], &pose, &p->cockpit, &index, 1) > 0) {
        const grz_shape part = enemy_part(e, index);
        strike(p, "an enemy", &p->cockpit, &part);
    }
}

/* Rock that meets the cockpit kills. Rock that meets the rest of the ship's mask throws sparks. */
static void ship_against_rock(pass *p, const grz_shape *rock) {
    const grz_pose pose = pose_at(sprites.ship, p->w->ship.at, 0);
    grz_shape outline = {0}, hull = {0};
    grz_shared scrape = {0};
    grz_mask_shape(&outline, &sprites.ship->frames[0].mask, 0, 0);
    grz_place(&hull, &outline, &pose);
    if (grz_shared_pixels(rock, &hull, &scrape) == GRZ_OK && scrape.pixels > 0) {
        const grz_vec at = {scrape.x, grz_position(rock).y + scrape.y};
        throw_sparks(p->w, fixed_of(at), 1, 0xffa040ff);
    }
    if (grz_overlap(rock, &p->cockpit)) {
        strike(p, "rock", &p->cockpit, rock);
    }
}

static void ship_against_all(pass *p) {
    ship_against_bullets(p);
    ship_against_needles(p);
    for (int32_t i = 0; i < p->w->laser_count; i++) {
        ship_against_laser(p, &p->w->lasers[i]);
    }
    for (int32_t i = 0; i < p->w->enemy_count; i++) {
        ship_against_enemy(p, &p->w->enemies[i]);
    }
    ship_against_rock(p, &p->ground.halves[0]);
    ship_against_rock(p, &p->ground.halves[1]);
}

const grz_grid *grid_of_shots(const grz_batch *shots) {
    static uint8_t memory[GRZ_GRID_BYTES(MAX_SHOTS)];
    const grz_grid_options options = {.cell_size = CELL_SIZE};
    const grz_grid *grid = NULL;
    grz_grid_build(&grid, shots, &options, memory, sizeof memory);
    return grid;
}

/* The narrow phase: which of an enemy's parts does a shot meet? Returns whether it meets any. */
static bool shot_against_enemy(pass *p, const grz_shape *shot, enemy *e) {
    const grz_pose pose = enemy_pose(e);
    int32_t parts[MAX_PARTS];
    const int32_t count =
        grz_frame_hits(&sprites.enemies[e->kind]->frames[0], &pose, shot, parts, MAX_PARTS);
    if (count <= 0) {
        return false;
    }
    bool weak = false;
    for (int32_t i = 0; i < count && i < MAX_PARTS; i++) {
        weak |= enemy_part_is_weak(e, parts[i]);
    }
    e->health -= weak ? WEAK_POINT_DAMAGE : 1;
    e->flash = weak || e->kind != BOSS ? 3 : e->flash;
    world_score(p->w, weak ? 30 : 10);
    throw_sparks(p->w, fixed_of(grz_position(shot)), 1, weak ? 0xffd060ff : 0x60c0ffff);
    return true;
}

/* A box that holds an enemy's frame, at whatever angle. */
static grz_rect enemy_box(const enemy *e) {
    const grz_sprite *sprite = sprites.enemies[e->kind];
    const bool upright = e->heading == FIXED(90);
    const double width = sprite->width + (upright ? 0 : sprite->height);
    const double height = sprite->height + (upright ? 0 : sprite->width);
    return (grz_rect){grz_to_pixels(e->at.x) - width / 2, grz_to_pixels(e->at.y) - height / 2,
                      width, height};
}

/* The broad phase: the grid pairs shots with the enemies' boxes. */
static void shots_against_enemies(pass *p, const grz_batch *shots, bool spent[MAX_SHOTS]) {
    static grz_pair pairs[MAX_PAIRS];
    grz_rect boxes[MAX_ENEMIES];
    for (int32_t i = 0; i < p->w->enemy_count; i++) {
        boxes[i] = enemy_box(&p->w->enemies[i]);
    }
    const grz_batch targets = {.count = p->w->enemy_count,
                               .kind = GRZ_BOXES,
                               .x = GRZ_FIELD(boxes, x),
                               .y = GRZ_FIELD(boxes, y),
                               .width = GRZ_FIELD(boxes, width),
                               .height = GRZ_FIELD(boxes, height)};
    const int32_t count =
        grz_grid_against(grid_of_shots(shots), &targets, &p->query, pairs, MAX_PAIRS);
    for (int32_t i = 0; i < count; i++) {
        grz_shape shot = {0};
        if (!spent[pairs[i].a] && grz_batch_item(&shot, shots, pairs[i].a) == GRZ_OK) {
            spent[pairs[i].a] = shot_against_enemy(p, &shot, &p->w->enemies[pairs[i].b]);
        }
    }
}

static void shots_against_rock(pass *p, const grz_batch *shots, const grz_shape *rock,
                               bool spent[MAX_SHOTS]) {
    const int32_t count = grz_batch_hits(shots, rock, &p->query, hits, COUNT_OF(hits));
    for (int32_t i = 0; i < count; i++) {
        const bullet *shot = &p->w->bullets[bullets_first(SHOT) + hits[i].index];
        const grz_fixed_vec tip = {shot->x, shot->y - FIXED(CRATER_RADIUS)};
        if (!spent[hits[i].index]) {
            spent[hits[i].index] = true;
            terrain_dig(&p->w->terrain, (grz_vec){grz_to_pixels(tip.x), grz_to_pixels(tip.y)},
                        CRATER_RADIUS);
            throw_sparks(p->w, tip, 1, 0xff9040ff);
        }
    }
}

static void shots_against_all(pass *p) {
    grz_shape hitbox;
    const grz_batch shots = ship_shots(p->w, &hitbox);
    bool spent[MAX_SHOTS] = {false};
    shots_against_enemies(p, &shots, spent);
    shots_against_rock(p, &shots, &p->ground.halves[0], spent);
    shots_against_rock(p, &shots, &p->ground.halves[1], spent);
    for (int32_t i = shots.count - 1; i >= 0; i--) {
        if (spent[i]) {
            p->found->hits++;
            bullet_remove(p->w, SHOT, i);
        }
    }
}

static void clear_bullets(pass *p, bullet_kind kind, const grz_shape *area) {
    const grz_query query = {.layers = layer_of(kind), .stats = p->query.stats};
    /* Hits come by rising index, so going backward keeps those still to come in their places. */
    for (int32_t i = grz_batch_hits(&p->bullets, area, &query, hits, COUNT_OF(hits)); i-- > 0;) {
        const bullet *b = &p->w->bullets[hits[i].index];
        drop_star(p->w, (grz_fixed_vec){b->x, b->y});
        bullet_remove(p->w, kind, hits[i].index - bullets_first(kind));
        world_score(p->w, CLEARED_POINTS);
        p->found->hits++;
    }
}

static void shock_against_all(pass *p) {
    const shock *s = &p->w->shock;
    grz_shape area = {0};
    grz_circle(&area, grz_to_pixels(s->at.x), grz_to_pixels(s->at.y), s->radius);
    for (bullet_kind kind = 0; kind < SHOT; kind++) {
        clear_bullets(p, kind, &area);
    }
    p->bullets = enemy_bullets(p->w);
    lasers_put_out(p->w, &area);
    for (enemy *e = p->w->enemies; e < p->w->enemies + p->w->enemy_count; e++) {
        const grz_pose pose = enemy_pose(e);
        if (grz_frame_hits(&sprites.enemies[e->kind]->frames[0], &pose, &area, NULL, 0) > 0) {
            e->health -= s->damage;
        }
    }
}

void collide(world *w, grz_fixed growth, findings *found) {
    const bool flying = ship_is_flying(&w->ship);
    *found = (findings){.objects = flying + bullets_total(w) + w->bullet_counts[SHOT] +
                                   w->laser_count + w->enemy_count};
    pass p = {.w = w,
              .found = found,
              .query = {.stats = &found->stats},
              .cockpit = ship_cockpit(&w->ship, growth),
              .bullets = enemy_bullets(w)};
    terrain_ground(&p.ground, &w->terrain);
    if (w->shock.radius > 0) {
        shock_against_all(&p);
    }
    if (w->bullet_counts[SHOT] > 0) {
        shots_against_all(&p);
    }
    if (flying) {
        ship_against_all(&p);
    }
}
