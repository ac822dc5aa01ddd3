#include <snes/sprite.h>
#include <snes/video.h>

enum { LARGE_SIZE = 16 };

/* A sprite's bits in the high table, by the last two bits of its number. */
static const u8 ninth_x_bits[4] = {0x01, 0x04, 0x10, 0x40};
static const u8 size_bits[4] = {0x02, 0x08, 0x20, 0x80};

static void set_high_bit(u8 id, u8 bit, u8 on) {
    u8 *byte = &oamMemory[OAM_HIGH_TABLE + (id >> 2)];
    *byte = (u8)(on ? *byte | bit : *byte & ~bit);
}

void oamSet(u8 id, s16 x, s16 y, u8 tile, u8 attributes) {
    register u8 *sprite = &oamMemory[id << 2];
    u8 in_view = x > -LARGE_SIZE && x < SCREEN_WIDTH && y > -LARGE_SIZE && y < SCREEN_HEIGHT;
    sprite[OAM_X] = (u8)x;
    sprite[OAM_Y] = in_view ? (u8)y : SCREEN_HEIGHT;
    sprite[OAM_TILE] = tile;
    sprite[OAM_ATTRIBUTES] = attributes;
    set_high_bit(id, ninth_x_bits[id & 3], x < 0);
}

void oamSetLarge(u8 id, u8 large) {
    set_high_bit(id, size_bits[id & 3], large);
}

void oamHide(u8 id) {
    oamMemory[(id << 2) + OAM_Y] = SCREEN_HEIGHT;
}
