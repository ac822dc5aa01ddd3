#include "fixtures.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void write_art(const char *path, int32_t width, int32_t height, const grz_shape *shapes,
               int32_t count) {
    static const uint8_t ink[4] = {ART_COLOR >> 16, ART_COLOR >> 8 & 255, ART_COLOR & 255, 255};
    uint8_t *rgba = calloc((size_t)width * (size_t)height, 4);
    for (int32_t y = 0; y < height; y++) {
        for (int32_t x = 0; x < width; x++) {
            grz_shape pixel;
            grz_box(&pixel, x, y, 1, 1);
            for (int32_t i = 0; i < count; i++) {
                if (grz_overlap(&pixel, &shapes[i])) {
                    memcpy(rgba + (y * width + x) * 4, ink, 4);
                }
            }
        }
    }
    assert_ok(grz_png_save(path, rgba, width, height, NULL));
    free(rgba);
}

void write_sheet(const char *keys) {
    grz_shape boxes[2];
    grz_box(&boxes[0], 4, 4, 8, 8);
    grz_box(&boxes[1], 18, 6, 12, 4);
    write_art("sheet.png", 32, 16, boxes, 2);
    char text[8192];
    snprintf(text, sizeof text, "{'version': 1, 'frame_size': [16, 16]%s%s}", *keys ? ", " : "",
             keys);
    write_quoted("sheet.hitbox.json", text);
}

void write_awkward_atlas(void) {
    static char endless[5000];
    const char *const names[] = {"a\"b\\",       "?\?/ ?\?=",    "*/ /* //", "int",
                                 "int",          "INT",          "",         "9 lives",
                                 "t\xc3\xaate1", "%s%n\n\t\x7f", "int_2",    endless};
    memset(endless, 'x', sizeof endless - 1);
    json_t *slices = json_array();
    json_t *tags = json_array();
    for (int32_t i = 0; i < COUNT_OF(names); i++) {
        json_array_append_new(slices, json_pack("{ss s[{si s{sisisisi}}]}", "name", names[i],
                                                "keys", "frame", i % 2, "bounds", "x", i, "y", 2,
                                                "w", 3, "h", 1 + i));
        json_array_append_new(tags,
                              json_pack("{ss si si ss}", "name", names[i], "from", i % 2, "to", 1,
                                        "direction", i % 3 ? "pingpong" : "reverse"));
    }
    json_t *frames = json_array();
    for (int32_t i = 0; i < 2; i++) {
        json_array_append_new(frames,
                              json_pack("{ss si s{sisisisi}}", "filename", names[i], "duration",
                                        70 + i, "frame", "x", 16 * i, "y", 0, "w", 16, "h", 16));
    }
    json_t *atlas = json_pack("{so s{ss so so}}", "frames", frames, "meta", "image", "sheet.png",
                              "slices", slices, "frameTags", tags);
    write_sheet("");
    assert_int_equal(json_dump_file(atlas, "atlas.json", 0), 0);
    json_decref(atlas);
}

void write_cave(void) {
    write_quoted("tiles.tsx",
                 "<tileset name='tiles' tilewidth='16' tileheight='16' tilecount='6' columns='6'>"
                 "<tile id='1' type='ledge'/><tile id='2' type='water'/>"
                 "<tile id='3'><objectgroup><object id='1' x='0' y='16'>"
                 "<polygon points='0,0 16,-16 16,0'/></object></objectgroup></tile>"
                 "<tile id='4'><objectgroup><object id='1' x='2' y='2' width='12' height='12'>"
                 "<ellipse/></object></objectgroup></tile>"
                 "<tile id='5'><objectgroup><object id='1' x='0' y='8' width='16' height='8'/>"
                 "</objectgroup></tile></tileset>");
    write_quoted(
        "cave.tmx",
        "<map orientation='orthogonal' width='6' height='4' tilewidth='16' tileheight='16'>"
        "<tileset firstgid='1' source='tiles.tsx'/>"
        "<layer name='Ground &quot;*/' width='6' height='4'><data encoding='csv'>"
        "0,0,0,0,0,0, 0,2,2,0,5,0, 0,0,0,4,1,6, 1,3,1,1,2147483649,1610612737</data></layer>"
        "<objectgroup name='Things'>"
        "<object id='1' name='start' x='8.1' y='40'><point/></object>"
        "<object id='2' name='door' type='exit' x='80' y='4' width='12' height='20'/>"
        "</objectgroup></map>");
}

void write_far_map(void) {
    write_quoted("far.tmx",
                 "<map orientation='orthogonal' infinite='1' width='4' height='4' tilewidth='16' "
                 "tileheight='16'>"
                 "<tileset firstgid='1' name='tiles' tilewidth='16' tileheight='16' tilecount='1'/>"
                 "<layer name='Ground' width='4' height='4'><data encoding='csv'>"
                 "<chunk x='-30000' y='-30000' width='2' height='2'>1,1,1,0</chunk>"
                 "<chunk x='30000' y='30000' width='2' height='2'>0,1,1,1</chunk>"
                 "</data></layer></map>");
}

void include_pixel(grz_rect *bounds, int32_t x, int32_t y) {
    grz_rect old = bounds->width > 0 ? *bounds : (grz_rect){x, y, 1, 1};
    double left = fmin(old.x, x);
    *bounds = (grz_rect){left, old.y, fmax(old.x + old.width, x + 1) - left, y + 1 - old.y};
}

int32_t find_color(const char *path, uint32_t color, grz_rect *bounds) {
    const grz_sprite *image = NULL;
    assert_ok(
        grz_sprite_load(&image, path, &(grz_sprite_options){.ignore_hitbox_file = true}, NULL));
    const uint8_t *pixel = image->frames[0].rgba;
    grz_rect found = {0};
    int32_t count = 0;
    for (int32_t y = 0; y < image->height; y++) {
        for (int32_t x = 0; x < image->width; x++, pixel += 4) {
            if ((uint32_t)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]) == color) {
                include_pixel(&found, x, y);
                count++;
            }
        }
    }
    if (bounds) {
        *bounds = found;
    }
    grz_sprite_free(image);
    return count;
}
