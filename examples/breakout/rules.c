/* The rules: levels, the paddle, gifts, lives and the score. */
#include "breakout.h"

enum {
    START_LIVES = 3,
    MAX_LIVES = 9,
    MAX_SCORE = 999999,
    ARMOUR_HITS = 2,
    NARROW = 40,
    WIDE = 64,
    PADDLE_SPEED = 5,
    TOP_SPEED = 7,
    GIFT_PERCENT = 14,
    BANNER_TICKS = 150
};

static grz_body add_box(breakout *b, grz_rect place, uint32_t layer, uint32_t meets, int32_t user) {
    const grz_body_options options = {.user = (uint64_t)user, .layers = layer, .layer_mask = meets};
    grz_shape hitbox;
    grz_body body = GRZ_NO_BODY;
    grz_box(&hitbox, 0, 0, place.width, place.height);
    grz_world_add(b->world, &hitbox, place.x, place.y, &options, &body);
    return body;
}

/* The paddle's position is the middle of its top edge. */
static void size_paddle(breakout *b, int32_t width) {
    grz_shape hitbox;
    grz_box(&hitbox, width * -0.5, 0, width, PADDLE_HEIGHT);
    grz_world_set_shape(b->world, b->paddle, &hitbox);
    b->paddle_width = width;
}

static void enter_phase(breakout *b, phase next) {
    b->phase = next;
    b->phase_ticks = 0;
}

static double starting_speed(const breakout *b) {
    const double speed = 2.75 + 0.25 * b->round;
    return speed < TOP_SPEED ? speed : TOP_SPEED;
}

static grz_vec serving_place(const breakout *b) {
    return (grz_vec){grz_world_position(b->world, b->paddle).x, PADDLE_TOP - BALL_RADIUS};
}

static void serve(breakout *b) {
    size_paddle(b, NARROW);
    b->speed = starting_speed(b);
    add_ball(b, serving_place(b), dice_roll(&b->dice, 0, 1) ? 245 : 295);
    enter_phase(b, SERVING);
}

/* Each level has a new world, and so none of the last one's handles may be kept. */
static void start_level(breakout *b) {
    static const grz_rect walls[] = {{0, 0, FIELD_LEFT, 2 * SCREEN_HEIGHT},
                                     {FIELD_RIGHT, 0, FIELD_LEFT, 2 * SCREEN_HEIGHT},
                                     {0, 0, SCREEN_WIDTH, FIELD_TOP}};
    const grz_world_options room = {.bodies = MAX_BODIES, .pairs = MAX_PAIRS};
    grz_world_create_in(&b->world, &room, b->memory, sizeof b->memory);
    for (int32_t i = 0; i < MAX_BALLS; i++) {
        b->balls[i] = (ball){0};
    }
    for (int32_t i = 0; i < MAX_GIFTS; i++) {
        b->gifts[i] = (gift){0};
    }
    for (int32_t i = 0; i < 3; i++) {
        add_box(b, walls[i], LAYER_WALL, LAYER_BALL, BRICK_COUNT);
    }
    add_box(b, (grz_rect){0, SCREEN_HEIGHT + GIFT_HEIGHT, SCREEN_WIDTH, 1}, LAYER_PIT,
            LAYER_BALL | LAYER_GIFT, 0);
    b->paddle =
        add_box(b, (grz_rect){SCREEN_WIDTH * 0.5, PADDLE_TOP, 0, 0}, LAYER_PADDLE, LAYER_GIFT, 0);
    for (int32_t i = 0; i < BRICK_COUNT; i++) {
        const char letter = levels[b->round % LEVEL_COUNT].rows[i / COLUMNS][i % COLUMNS];
        b->bricks[i] = (brick){.letter = letter};
        if (letter != '.') {
            b->bricks[i].body = add_box(b, brick_place(i), LAYER_BRICK, LAYER_BALL, i);
            b->bricks[i].hits_left = letter == STEEL ? 0 : letter == ARMOURED ? ARMOUR_HITS : 1;
        }
    }
    serve(b);
}

void new_game(breakout *b, int32_t round) {
    b->round = round;
    b->lives = START_LIVES;
    b->score = 0;
    start_level(b);
}

static void add_score(breakout *b, int32_t points) {
    b->score = b->score < MAX_SCORE - points ? b->score + points : MAX_SCORE;
    b->best_score = !b->attract && b->score > b->best_score ? b->score : b->best_score;
}

static void drop_gift(breakout *b, grz_rect from) {
    static const gift_kind odds[] = {GIFT_WIDE,  GIFT_WIDE, GIFT_BALLS, GIFT_BALLS,
                                     GIFT_BALLS, GIFT_SLOW, GIFT_SLOW,  GIFT_LIFE};
    const grz_rect place = {from.x + (BRICK_WIDTH - GIFT_WIDTH) * 0.5, from.y, GIFT_WIDTH,
                            GIFT_HEIGHT};
    for (int32_t i = 0; i < MAX_GIFTS; i++) {
        if (!grz_world_has(b->world, b->gifts[i].body)) {
            b->gifts[i].body = add_box(b, place, LAYER_GIFT, LAYER_PADDLE | LAYER_PIT, i);
            b->gifts[i].kind = odds[dice_roll(&b->dice, 0, 7)];
            return;
        }
    }
}

void hit_brick(breakout *b, int32_t index) {
    brick *target = &b->bricks[index];
    target->hit_at = b->tick;
    if (target->letter == STEEL || --target->hits_left > 0) {
        return;
    }
    grz_world_remove(b->world, target->body);
    add_score(b, target->letter == ARMOURED ? 100 : 10 * ('7' - target->letter));
    b->speed += b->speed < TOP_SPEED ? 1.0 / 32 : 0;
    if (dice_roll(&b->dice, 1, 100) <= GIFT_PERCENT) {
        drop_gift(b, brick_place(index));
    }
}

static void catch_gift(breakout *b, gift_kind kind) {
    add_score(b, 50);
    switch (kind) {
    case GIFT_WIDE:
        size_paddle(b, WIDE);
        break;
    case GIFT_BALLS:
        add_ball(b, serving_place(b), 240);
        add_ball(b, serving_place(b), 300);
        break;
    case GIFT_SLOW:
        b->speed = starting_speed(b) - 0.5;
        break;
    case GIFT_LIFE:
        b->lives += b->lives < MAX_LIVES;
        break;
    }
}

static void move_paddle(breakout *b, uint32_t buttons) {
    const int32_t way = !!(buttons & BUTTON_RIGHT) - !!(buttons & BUTTON_LEFT);
    const int32_t speed = buttons & BUTTON_B ? PADDLE_SPEED / 2 : PADDLE_SPEED;
    const double x = grz_world_position(b->world, b->paddle).x + way * speed;
    const double least = FIELD_LEFT + b->paddle_width * 0.5;
    const double most = FIELD_RIGHT - b->paddle_width * 0.5;
    grz_world_move_to(b->world, b->paddle, x < least ? least : x > most ? most : x, PADDLE_TOP);
}

/* Moves the balls and the gifts, and deals with what they meet. */
static void move_all(breakout *b) {
    shell_collision_begin();
    for (int32_t i = 0; i < MAX_BALLS; i++) {
        if (grz_world_has(b->world, b->balls[i].body)) {
            fly_ball(b, &b->balls[i]);
        }
    }
    for (int32_t i = 0; i < MAX_GIFTS; i++) {
        grz_world_move_by(b->world, b->gifts[i].body, 0, 1.25); /* a stale handle moves nothing */
    }
    const int32_t count = grz_world_step(b->world);
    shell_collision_end();

    for (int32_t i = 0; i < count; i++) {
        const grz_event event = grz_world_event(b->world, i);
        if (event.kind == GRZ_ENTER) {
            grz_world_remove(b->world, event.a);
            if (event.b == b->paddle) {
                catch_gift(b, b->gifts[event.a_user].kind);
            }
        }
    }
}

static void judge(breakout *b) {
    bool bricks_left = false;
    bool balls_left = false;
    for (int32_t i = 0; i < BRICK_COUNT; i++) {
        bricks_left |= b->bricks[i].hits_left > 0;
    }
    for (int32_t i = 0; i < MAX_BALLS; i++) {
        balls_left |= grz_world_has(b->world, b->balls[i].body);
    }
    if (!bricks_left) {
        add_score(b, 1000);
        enter_phase(b, CLEARED);
    } else if (!balls_left && --b->lives > 0) {
        serve(b);
    } else if (!balls_left) {
        enter_phase(b, GAME_OVER);
    }
}

void play_tick(breakout *b, uint32_t buttons) {
    b->tick = b->tick % INT32_MAX + 1;
    b->phase_ticks += b->phase_ticks < BANNER_TICKS;
    move_paddle(b, buttons);
    if (b->phase == SERVING) {
        grz_world_teleport(b->world, b->balls[0].body, serving_place(b).x, serving_place(b).y);
        if (buttons & BUTTON_A) {
            enter_phase(b, PLAYING);
        }
    } else if (b->phase == PLAYING) {
        move_all(b);
        judge(b);
    } else if (b->phase_ticks == BANNER_TICKS && b->phase == CLEARED) {
        b->round++;
        start_level(b);
    } else if (b->phase_ticks == BANNER_TICKS) {
        b->attract = true;
        new_game(b, 0);
    }
}
