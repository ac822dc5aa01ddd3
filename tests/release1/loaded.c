/* Prints the same as baked.c, from the files themselves, and calls every function of import. The
 * argument is the path of the ship to print, which may be the copy.png that this program saves. */
#include <string.h>

#include <graze/import.h>

#include "print.h"

#define FILES FROZEN "/files/"

static grz_report report;
static char bytes[8192];

/* A file opens whole only if nothing in it is passed over. */
static void require_clean(grz_status status) {
    fprintf(stderr, "%s%s", report.error, report.warnings);
    REQUIRE(status == GRZ_OK && report.warning_count == 0);
}

static void require_kind(const char *path, grz_file_kind expected) {
    grz_file_kind kind = GRZ_FILE_IMAGE;
    require_clean(grz_file_identify(&kind, path, NULL, &report));
    REQUIRE(kind == expected);
}

static const grz_sprite *load_sprite(const char *path, const grz_sprite_options *options) {
    const grz_sprite *sprite = NULL;
    require_clean(grz_sprite_load(&sprite, path, options, &report));
    return sprite;
}

static void print_sprite_file(const char *path) {
    const grz_sprite *const sprite = load_sprite(path, NULL);
    print_sprite(sprite);
    grz_sprite_free(sprite);
}

static void print_level_file(const char *path, const grz_level_options *options) {
    const grz_levels *levels = NULL;
    require_clean(grz_levels_load(&levels, path, options, &report));
    print_levels(levels);
    grz_levels_free(levels);
}

static bool read_from_folder(void *folder, const char *name, const void **data, size_t *size) {
    char path[FILENAME_MAX];
    snprintf(path, sizeof path, "%s%s", (const char *)folder, name);
    *size = read_file(path, bytes, sizeof bytes);
    *data = bytes;
    return true;
}

static bool same_mask(const grz_mask *a, const grz_mask *b) {
    const size_t words = (size_t)(a->width + 31) / 32 * (size_t)(a->height + 8);
    return a->width == b->width && a->height == b->height &&
           memcmp(a->words, b->words, words * sizeof *a->words) == 0;
}

/* Options say what the ship's hitbox file says, and so give the same frames. */
static void load_with_options(const grz_sprite *ship) {
    const grz_sprite_options options = {.min_alpha = 100,
                                        .clear = GRZ_CLEAR_BY_KEY,
                                        .key = 0xff00ff,
                                        .frame_width = 36,
                                        .frame_height = 10,
                                        .margin = 1,
                                        .spacing = 2,
                                        .ignore_hitbox_file = true};
    const grz_sprite *const bare = load_sprite(FILES "ship.png", &options);
    REQUIRE(bare->frame_count == ship->frame_count);
    for (int32_t i = 0; i < bare->frame_count; i++) {
        REQUIRE(same_mask(&bare->frames[i].mask, &ship->frames[i].mask));
        REQUIRE(bare->frames[i].hitbox_count == 0);
    }
    grz_sprite_free(bare);
}

static void save(const grz_sprite *ship) {
    const grz_frame *const frame = &ship->frames[0];
    require_clean(
        grz_png_save("frame.png", frame->rgba, frame->mask.width, frame->mask.height, &report));
    const grz_sprite *const single = load_sprite("frame.png", NULL);
    REQUIRE(single->width == ship->width && single->height == ship->height);
    REQUIRE(memcmp(single->frames[0].rgba, frame->rgba,
                   (size_t)ship->width * 4 * (size_t)ship->height) == 0);
    grz_sprite_free(single);

    const size_t size = read_file(FILES "ship.png", bytes, sizeof bytes);
    require_clean(grz_file_save("copy.png", bytes, size, &report));
    require_clean(grz_sprite_save_hitboxes(ship, "copy.png", &report));
}

int main(int argc, char **argv) {
    REQUIRE(argc == 2);
    require_kind(FILES "ship.png", GRZ_FILE_IMAGE);
    require_kind(FILES "hero.json", GRZ_FILE_SPRITE);
    require_kind(FILES "cave.tmx", GRZ_FILE_MAP);

    const grz_sprite *const ship = load_sprite(FILES "ship.png", NULL);
    load_with_options(ship);
    save(ship);
    grz_sprite_free(ship);
    print_sprite_file(argv[1]);
    print_sprite_file(FILES "hero.json");

    static char map[sizeof bytes];
    char folder[] = FILES;
    const grz_source source = {.data = map,
                               .size = read_file(FILES "cave.tmx", map, sizeof map),
                               .read = read_from_folder,
                               .user = folder};
    print_level_file("cave.tmx", &(grz_level_options){.source = source, .layers = "Rock,Walls"});
    print_level_file(FILES "room.csv", &(grz_level_options){.layers = "cells",
                                                            .solid = "1-2",
                                                            .one_way = "3",
                                                            .slope = "4:0:8,5:8:2:ceiling",
                                                            .trigger = "6",
                                                            .tile_width = 16,
                                                            .tile_height = 8,
                                                            .open = true});

    const grz_levels *absent = NULL;
    REQUIRE(grz_levels_load(&absent, "absent.tmx", NULL, &report) == GRZ_ERROR_FILE);
    REQUIRE(strstr(report.error, "absent.tmx") && !absent);
    return EXIT_SUCCESS;
}
