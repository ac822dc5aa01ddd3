#include "enemies.h"

#include "boss.h"
#include "bullets.h"
#include "effects.h"
#include "lasers.h"
#include "sprites.h"
#include "stage.h"

static void advance(enemy *e, grz_fixed speed) {
    e->at = plus(e->at, polar(speed, e->heading));
}

/* Glides in to a stop at `depth` px, and goes on down after `stay` ticks. */
static void hover(enemy *e, int32_t depth, int32_t stay) {
    e->at.y += e->age < stay ? (FIXED(depth) - e->at.y) / 20 : (e->age - stay) * 8;
}

static grz_fixed_vec gun(const enemy *e, int32_t x, int32_t y) {
    return plus(e->at, (grz_fixed_vec){FIXED(x), FIXED(y)});
}

static void fly_dart(world *w, enemy *e) {
    e->heading -= e->age > 30 && e->age < 120 ? e->side * FIXED(1.1) : 0;
    advance(e, FIXED(2.8));
    if (e->age == 36) {
        const bullet aimed = {
            .angle = angle_to(e->at, w->ship.at), .speed = FIXED(2.4), .hue = AMBER};
        fire(w, e->at, (volley){PELLET, harder(w, 3), FIXED(14), aimed});
    }
}

static void fly_manta(world *w, enemy *e) {
    hover(e, 110, 220);
    e->at.x += polar(e->side * FIXED(0.7), e->age * FIXED(2)).x;
    if (e->age >= 30 && e->age < 220 && e->age % 60 >= 30 && e->age % 60 < 48 && e->age % 6 == 0) {
        const bullet aimed = {.angle = angle_to(e->at, w->ship.at),
                              .speed = FIXED(4),
                              .cruise = FIXED(2),
                              .hue = GREEN};
        fire(w, gun(e, 0, 12), (volley){RICE, harder(w, 7), FIXED(17), aimed});
    }
}

static void fly_lancer(world *w, enemy *e) {
    const grz_fixed_vec tip = gun(e, 0, 22);
    const grz_fixed aim = angle_to(tip, w->ship.at);
    hover(e, 70, 300);
    if (e->age == 60) {
        laser_fire(w, tip, (laser){.kind = STRAIGHT, .hue = CYAN, .life = 130, .angle = aim});
    } else if (e->age > 200 && e->age < 290 && e->age % 18 == 0) {
        fire(w, tip,
             (volley){
                 NEEDLE,
                 .middle = {.angle = aim, .speed = FIXED(2), .cruise = FIXED(16), .hue = AMBER}});
    }
}

static void fly_carrier(world *w, enemy *e) {
    hover(e, 105, 420);
    if (e->age < 30 || e->age > 420) {
        return;
    }
    if (e->age % 5 == 0 && e->age % 60 < 40) {
        const bullet spiral = {
            .angle = e->side * e->age * FIXED(0.6), .speed = FIXED(1.7), .hue = PINK};
        fire(w, e->at, (volley){PELLET, harder(w, 12), 0, spiral});
    }
    if (e->age % 50 == 0) {
        const grz_fixed_vec pod = gun(e, e->age % 100 ? -39 : 39, 32);
        const bullet aimed = {.angle = angle_to(pod, w->ship.at), .speed = FIXED(2.2), .hue = BLUE};
        fire(w, pod, (volley){ORB, 3, FIXED(24), aimed});
    }
}

static const struct breed {
    void (*fly)(world *w, enemy *e);
    int32_t health, points, radius;
} breeds[ENEMY_KINDS] = {
    [DART] = {fly_dart, 3, 100, 13},       [MANTA] = {fly_manta, 45, 500, 22},
    [LANCER] = {fly_lancer, 110, 800, 22}, [CARRIER] = {fly_carrier, 520, 3000, 44},
    [BOSS] = {boss_fly, 1, 50000, 120},
};

void enemy_spawn(world *w, enemy_kind kind, int32_t x) {
    if (w->enemy_count < MAX_ENEMIES) {
        w->enemies[w->enemy_count++] = (enemy){.kind = kind,
                                               .at = {FIXED(x), FIXED(-breeds[kind].radius)},
                                               .heading = FIXED(90),
                                               .side = x < SCREEN_WIDTH / 2 ? 1 : -1,
                                               .health = breeds[kind].health};
    }
}

static void die(world *w, const enemy *e) {
    const struct breed *breed = &breeds[e->kind];
    grz_shape wreck = {0};
    grz_circle(&wreck, grz_to_pixels(e->at.x), grz_to_pixels(e->at.y), breed->radius + 8);
    if (e->kind == LANCER) {
        lasers_put_out(w, &wreck);
    }
    explode(w, e->at, breed->radius);
    world_score(w, breed->points);
}

void enemies_update(world *w) {
    for (int32_t i = w->enemy_count - 1; i >= 0; i--) {
        enemy *e = &w->enemies[i];
        breeds[e->kind].fly(w, e);
        e->age++;
        e->flash -= e->flash > 0;
        if (e->health <= 0) {
            die(w, e);
        }
        if (e->health <= 0 || !on_screen(e->at, breeds[e->kind].radius + 16)) {
            *e = w->enemies[--w->enemy_count];
        }
    }
}

grz_pose enemy_pose(const enemy *e) {
    return pose_at(sprites.enemies[e->kind], e->at, e->heading - FIXED(90));
}

grz_shape enemy_part(const enemy *e, int32_t index) {
    const grz_pose pose = enemy_pose(e);
    grz_shape part = {0};
    grz_place(&part, &sprites.enemies[e->kind]->frames[0].hitboxes[index].shape, &pose);
    return part;
}

bool enemy_part_is_weak(const enemy *e, int32_t index) {
    const grz_frame *frame = &sprites.enemies[e->kind]->frames[0];
    return &frame->hitboxes[index].shape == grz_frame_hitbox(frame, "core");
}
