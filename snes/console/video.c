#include <snes/video.h>

/* In ports.s: go to a word of the sheet, and write from there on. */
void grzi_video_seek(u16 word);
void grzi_video_put(u16 value);

enum { TILE_WORDS = 16 };

void setColors(u8 first, const u16 *colors, u8 count) {
    u8 i;
    for (i = 0; i != count; ++i) {
        setColor((u8)(first + i), colors[i]);
    }
}

static u8 color_of(char pixel) {
    if (pixel >= 'a' && pixel <= 'f') {
        return (u8)(pixel - 'a' + 10);
    }
    return pixel >= '1' && pixel <= '9' ? (u8)(pixel - '0') : 0;
}

/* A tile's row of 8 pixels is a byte for each bit of their colours. The low two bytes make one
 * word, and the high two another, half a tile further on. */
static void put_row(u16 word, const char *pixels) {
    static const u16 spread[4] = {0x0000, 0x0001, 0x0100, 0x0101};
    register u16 low = 0;
    register u16 high = 0;
    u8 x;
    for (x = 0; x != 8; ++x) {
        u8 color = color_of(pixels[x]);
        low = (u16)(low << 1 | spread[color & 3]);
        high = (u16)(high << 1 | spread[color >> 2]);
    }
    grzi_video_seek(word);
    grzi_video_put(low);
    grzi_video_seek((u16)(word + TILE_WORDS / 2));
    grzi_video_put(high);
}

void tilesFromText(u8 first, u8 columns, u8 rows, const char *pixels) {
    u16 y;
    u8 column;
    for (y = 0; y >> 3 != rows; ++y) {
        u16 tile = (u16)(first + (y >> 3) * SHEET_COLUMNS);
        for (column = 0; column != columns; ++column) {
            put_row((u16)((tile + column) * TILE_WORDS + (y & 7)), pixels);
            pixels += 8;
        }
    }
}
