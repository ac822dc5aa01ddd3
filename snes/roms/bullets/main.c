/* A ship among 127 bullets. The D-pad flies it, and B slows it and shows its hitbox.
 *
 * Locals in the busy loops are static, which cc65 reaches far faster than its stack. */
#include <snes.h>

#include "../text.h"
#include "art.h"
#include "swarm.h"

enum { SHIP_SIZE = 16, SHIP_HITBOX = 4, GRAZE_REACH = 7, FLASH_FRAMES = 20 };
enum { GRAZE_ZONE = SHIP_HITBOX + 2 * GRAZE_REACH };
enum { BULLET_SIZE = 8, BULLET_HITBOX = 4 };
enum { ARMS = 3, SPIN = 2 }; /* angles are 256 to a turn */

enum { MOST_LATE = 16 }; /* so that a bullet starts inside the flower */

/* These bound the work of a frame. What is left over waits for the next. */
enum { MOST_SHOTS = 2, MOST_GRAZES = 3 };

#define BULLET_SPRITE(i) (&oamMemory[((i) + FIRST_BULLET_SPRITE) << 2])

Point ship = {120, 184};

/* Kept as text, since dividing by ten is slow. */
char hit_count[] = "0000";
char graze_count[] = "0000";

static const Bullets bullets = {&swarm[0].at, sizeof(Bullet), SWARM_SIZE, FINE(BULLET_HITBOX),
                                FINE(BULLET_HITBOX)};
static u8 grazed[SWARM_SIZE];
static u16 pad;
static u8 turn;
static u8 arm;
static u8 frames_late;
static u8 flash;

/* The sine of each angle, at a speed of 1 px a frame. */
static s8 sines[256];

static void make_sines(void) {
    static const s8 quarter[65] = {
        0,  2,  3,  5,  6,  8,  9,  11, 12, 14, 16, 17, 19, 20, 22, 23, 24, 26, 27, 29, 30, 32,
        33, 34, 36, 37, 38, 39, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51, 52, 53, 54, 55, 56,
        56, 57, 58, 59, 59, 60, 60, 61, 61, 62, 62, 62, 63, 63, 63, 64, 64, 64, 64, 64, 64};
    u8 i;
    for (i = 0; i != 128; ++i) {
        sines[i] = quarter[i <= 64 ? i : 128 - i];
        sines[i + 128] = (s8)-sines[i];
    }
}

/* The spiral has a place for one bullet a frame, but bullets leave the screen in bunches. So one
 * that comes late starts as far out as it would have flown by now, and the spiral stays even. */
static void shoot(u8 i) {
    static const u8 arm_angles[ARMS] = {0, 85, 171};
    static const u8 arm_styles[ARMS] = {OAM_STYLE(2, FIRST_ARM_BANK),
                                        OAM_STYLE(2, FIRST_ARM_BANK + 1),
                                        OAM_STYLE(2, FIRST_ARM_BANK + 2)};
    register Bullet *bullet = &swarm[i];
    static u8 angle;
    angle = (u8)(turn - frames_late * SPIN + arm_angles[arm]);
    bullet->speed.y = (s16)sines[angle];
    angle += 64;
    bullet->speed.x = (s16)sines[angle];
    bullet->at.x = (s16)(bullet->speed.x * frames_late + FINE(FLOWER_X - BULLET_SIZE / 2));
    bullet->at.y = (s16)(bullet->speed.y * frames_late + FINE(FLOWER_Y - BULLET_SIZE / 2));
    BULLET_SPRITE(i)[OAM_ATTRIBUTES] = arm_styles[arm];
    grazed[i] = 0;
    if (++arm == ARMS) {
        arm = 0;
    }
    if (frames_late != 0) {
        --frames_late;
    }
}

static void start_swarm(void) {
    u8 i;
    make_sines();
    frames_late = SWARM_SIZE;
    for (i = 0; i != SWARM_SIZE; ++i) {
        shoot(i);
        BULLET_SPRITE(i)[OAM_TILE] = BULLET_TILE;
    }
}

static void move_swarm(void) {
    u8 gone = swarm_move();
    u8 i;
    turn += SPIN;
    if (frames_late != MOST_LATE) {
        ++frames_late;
    }
    for (i = 0; i != gone && i != MOST_SHOTS; ++i) {
        shoot(swarm_gone[i]);
    }
}

static void nudge_ship(void) {
    if (pad & KEY_LEFT && ship.x != 0) {
        --ship.x;
    }
    if (pad & KEY_RIGHT && ship.x != SCREEN_WIDTH - SHIP_SIZE) {
        ++ship.x;
    }
    if (pad & KEY_UP && ship.y != 0) {
        --ship.y;
    }
    if (pad & KEY_DOWN && ship.y != SCREEN_HEIGHT - SHIP_SIZE) {
        ++ship.y;
    }
}

static void move_ship(void) {
    nudge_ship();
    if (!(pad & KEY_B)) {
        nudge_ship();
    }
}

static void count_up(char *digits) {
    u8 i = 4;
    while (i != 0 && ++digits[--i] > '9') {
        digits[i] = '0';
    }
}

/* From the ship's corner to its hitbox's. A bullet's place is its sprite's corner and not its
 * hitbox's, so the ship's hitbox is moved back by the difference. */
enum { HITBOX_INSET = (SHIP_SIZE - SHIP_HITBOX) / 2 - (BULLET_SIZE - BULLET_HITBOX) / 2 };

static void collide(void) {
    static Rect zone = {0, 0, FINE(GRAZE_ZONE), FINE(GRAZE_ZONE)};
    static Rect hitbox = {0, 0, FINE(SHIP_HITBOX), FINE(SHIP_HITBOX)};
    static u8 found[SWARM_SIZE];
    static u8 count, bullet, grazes;
    hitbox.x = (s16)(FINE(ship.x) + FINE(HITBOX_INSET));
    hitbox.y = (s16)(FINE(ship.y) + FINE(HITBOX_INSET));
    zone.x = (s16)(hitbox.x - FINE(GRAZE_REACH));
    zone.y = (s16)(hitbox.y - FINE(GRAZE_REACH));
    count = collideRectBullets(&zone, &bullets, found, SWARM_SIZE);
    if (count == 0) {
        return;
    }
    for (grazes = 0; count != 0 && grazes != MOST_GRAZES;) {
        --count;
        bullet = found[count];
        if (!grazed[bullet]) {
            grazed[bullet] = 1;
            BULLET_SPRITE(bullet)[OAM_ATTRIBUTES] = OAM_STYLE(2, GRAZED_BANK);
            count_up(graze_count);
            ++grazes;
        }
    }
    /* The ship cannot be hit again while it flashes. */
    if (flash == 0 && collideRectBullets(&hitbox, &bullets, found, 0) != 0) {
        flash = FLASH_FRAMES;
        count_up(hit_count);
    }
}

/* The ship is sprite 0, and never leaves the screen, so its bytes can be written as they are. */
static void draw_ship(void) {
    oamMemory[OAM_X] = (u8)ship.x;
    oamMemory[OAM_Y] = (u8)ship.y;
    oamMemory[OAM_TILE] = pad & KEY_B ? SHIP_HITBOX_TILE : SHIP_TILE;
    oamMemory[OAM_ATTRIBUTES] = flash != 0 ? OAM_STYLE(2, STRUCK_BANK) : OAM_STYLE(2, SHIP_BANK);
    oamSetLarge(0, 1);
}

static void play_frame(void) {
    pad = padHeld();
    if (flash != 0) {
        --flash;
    }
    move_ship();
    move_swarm();
    collide();
    draw_ship();
    oam_update_flag = 1;
}

/* One count a frame, which leaves the vertical blank time to spare. */
static void draw_count(u8 time) {
    if (time & 1) {
        text_put(6, 1, hit_count, BG_BANK(NUMBER_BANK) | BG_IN_FRONT);
    } else {
        text_put(27, 1, graze_count, BG_BANK(NUMBER_BANK) | BG_IN_FRONT);
    }
}

int main(void) {
    art_load();
    text_load();
    text_put(1, 1, "HITS", BG_BANK(LABEL_BANK) | BG_IN_FRONT);
    text_put(21, 1, "GRAZE", BG_BANK(LABEL_BANK) | BG_IN_FRONT);
    start_swarm();
    move_swarm();
    draw_ship();
    setScreenOn();

    for (;;) {
        draw_count((u8)frame_count);
        art_shimmer((u8)frame_count);
        play_frame();
        WaitForVBlank();
    }
    return 0;
}
