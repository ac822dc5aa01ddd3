/* The ball. It sweeps to the first thing in its way, bounces, and sweeps on with what is left of
 * its move, so no speed can take it through a brick. */
#include "breakout.h"

enum { RIGHT = 0, UP = 270, WIDEST_RETURN = 62, FLATTEST = 15, IDLE_TICKS = 300, IDLE_TURN = 7 };

void add_ball(breakout *b, grz_vec at, double heading) {
    for (uint32_t i = 0; i < MAX_BALLS; i++) {
        ball *added = &b->balls[i];
        if (!grz_world_has(b->world, added->body)) {
            const grz_body_options options = {
                .user = i, .layers = LAYER_BALL, .layer_mask = LAYER_PIT, .fast = true};
            grz_shape hitbox;
            grz_circle(&hitbox, 0, 0, BALL_RADIUS);
            *added = (ball){.heading = heading};
            grz_world_add(b->world, &hitbox, at.x, at.y, &options, &added->body);
            return;
        }
    }
}

/* Keeps the ball from flying nearly level, or round and round between steel bricks. */
static double steered_heading(ball *flier) {
    const double heading = flier->heading + (++flier->idle_ticks % IDLE_TICKS ? 0 : IDLE_TURN);
    for (int32_t flat = RIGHT; flat <= 360; flat += 180) {
        if (heading > flat - FLATTEST && heading < flat + FLATTEST) {
            return heading < flat ? flat - FLATTEST : flat + FLATTEST;
        }
    }
    return heading;
}

/* The further from the paddle's middle, the wider the angle. */
static double heading_off_paddle(const breakout *b, double x) {
    const grz_fixed off_middle = grz_to_fixed(x - grz_world_position(b->world, b->paddle).x);
    const grz_fixed reach = (b->paddle_width / 2 + BALL_RADIUS) * GRZ_ONE;
    const int32_t degrees = UP + WIDEST_RETURN * off_middle / reach;
    return degrees;
}

void fly_ball(breakout *b, ball *flier) {
    const grz_vec direction = grz_direction(steered_heading(flier));
    grz_vec velocity = {grz_to_pixels(grz_to_fixed(direction.x * b->speed)),
                        grz_to_pixels(grz_to_fixed(direction.y * b->speed))};
    grz_vec left = velocity;
    flier->path[0] = grz_world_position(b->world, flier->body);
    flier->path_length = 1;

    while (flier->path_length <= MAX_BOUNCES) {
        /* With ignore_leaving, the brick that the ball rests against does not stop it again. */
        const grz_world_query query = {.layers = LAYER_WALL | LAYER_BRICK |
                                                 (left.y > 0 ? LAYER_PADDLE : 0U),
                                       .ignore_leaving = true};
        grz_body_info info;
        grz_world_hit hit;
        grz_world_get(b->world, flier->body, &info);
        if (grz_world_sweep(b->world, &info.shape, left.x, left.y, &query, &hit, 1) <= 0) {
            grz_world_move_by(b->world, flier->body, left.x, left.y);
            flier->path[flier->path_length++] = grz_world_position(b->world, flier->body);
            break;
        }
        /* A teleport, so that the step sweeps only the last leg, which may end in the pit. */
        const grz_impact *impact = &hit.impact;
        grz_world_teleport(b->world, flier->body, impact->stop.x, impact->stop.y);
        flier->path[flier->path_length++] = impact->stop;
        if (hit.body == b->paddle) {
            flier->heading = heading_off_paddle(b, impact->stop.x);
            flier->idle_ticks = 0;
            return;
        }
        if (hit.user < BRICK_COUNT) {
            hit_brick(b, (int32_t)hit.user);
        }
        velocity = grz_bounce(velocity.x, velocity.y, impact->normal, 1);
        left = grz_bounce(left.x - impact->travel.x, left.y - impact->travel.y, impact->normal, 1);
    }
    flier->heading = grz_angle(velocity.x, velocity.y);
}
