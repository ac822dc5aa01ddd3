#include "asset.h"

#include "files.h"
#include "references.h"
#include "text.h"

#include <common/disk.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const option sprite_options[] = {
    {"--frame-size", OPTION_INTEGER_SIZE, "WxH", "cut an image into frames of this size", .min = 1,
     .max = GRZ_MAX_EXTENT},
    {"--margin", OPTION_INTEGER, "PX", "the border around those frames", .max = GRZ_MAX_EXTENT},
    {"--spacing", OPTION_INTEGER, "PX", "the gap between them", .max = GRZ_MAX_EXTENT},
    {"--min-alpha", OPTION_INTEGER, "N", "a pixel is solid from this alpha up (128)", .min = 1,
     .max = 255},
    {"--key", OPTION_COLOR, "RRGGBB", .help = "pixels of this colour are clear"},
    {"--clear-index", OPTION_INTEGER, "N", "pixels of this palette index are clear", .max = 255},
    {"--hitbox-layers", OPTION_TEXT, "LIST",
     .help = "the Aseprite layers that hitboxes are painted on"},
    {"--ignore-hitbox-file", .help = "do not read NAME.hitbox.json"},
    {0},
};

const option level_options[] = {
    {"--layers", OPTION_TEXT, "LIST", .help = "the layers that collide, by name (all)"},
    {"--solid", OPTION_TEXT, "LIST", .help = "the values, classes or properties that are solid"},
    {"--shapes-only", .help = "only tiles with collision shapes are solid, and those in --solid"},
    {"--one-way", OPTION_TEXT, "LIST", .help = "those that block only from above"},
    {"--slope", OPTION_TEXT, "LIST", .help = "those that are slopes, as VALUE or VALUE:LEFT:RIGHT"},
    {"--trigger", OPTION_TEXT, "LIST", .help = "those that are reported and block nothing"},
    {"--tile-size", OPTION_SIZE, "WxH", "of a CSV or text map (16)", .min = 1,
     .max = GRZ_MAX_EXTENT},
    {"--open", .help = "the outside of the map is empty, not solid"},
    {"--project", OPTION_TEXT, "FILE", .help = "the Tiled project, for its classes' defaults"},
    {0},
};

static grz_status load_sprite(asset *out, const arguments *given, grz_source source) {
    grz_vec frame = given_pair(given, "--frame-size");
    grz_sprite_options options = {
        .source = source,
        .min_alpha = (uint8_t)given_integer(given, "--min-alpha", 0),
        .clear = given_flag(given, "--key")           ? GRZ_CLEAR_BY_KEY
                 : given_flag(given, "--clear-index") ? GRZ_CLEAR_BY_INDEX
                                                      : GRZ_CLEAR_BY_ALPHA,
        .key = (uint32_t)given_integer(given, "--key", 0),
        .clear_index = (uint8_t)given_integer(given, "--clear-index", 0),
        .frame_width = (int32_t)frame.x,
        .frame_height = (int32_t)frame.y,
        .margin = given_integer(given, "--margin", 0),
        .spacing = given_integer(given, "--spacing", 0),
        .ignore_hitbox_file = given_flag(given, "--ignore-hitbox-file"),
        .hitbox_layers = given_text(given, "--hitbox-layers", NULL),
    };
    return grz_sprite_load(&out->sprite, out->path, &options, &out->report);
}

static grz_status load_levels(asset *out, const arguments *given, grz_source source) {
    grz_vec tile = given_pair(given, "--tile-size");
    grz_level_options options = {
        .source = source,
        .layers = given_text(given, "--layers", NULL),
        .solid = given_text(given, "--solid", NULL),
        .one_way = given_text(given, "--one-way", NULL),
        .slope = given_text(given, "--slope", NULL),
        .trigger = given_text(given, "--trigger", NULL),
        .tile_width = tile.x,
        .tile_height = tile.y,
        .open = given_flag(given, "--open"),
        .shapes_only = given_flag(given, "--shapes-only"),
        .project = given_text(given, "--project", NULL),
    };
    return grz_levels_load(&out->levels, out->path, &options, &out->report);
}

static grz_status load(asset *out, const arguments *given, grz_source source) {
    return (out->kind == GRZ_FILE_MAP ? load_levels : load_sprite)(out, given, source);
}

static void print_warnings(const asset *loaded, const arguments *given) {
    for (const char *line = loaded->report.warnings; *line;) {
        size_t length = strcspn(line, "\n");
        warn("%.*s", (int)length, line);
        line += length + (line[length] != 0);
    }
    const option *others = loaded->levels ? sprite_options : level_options;
    for (; others->name && given->file_count == 1; others++) {
        if (given_flag(given, others->name)) {
            warn("%s: %s means nothing for a %s", loaded->path, others->name,
                 loaded->levels ? "level" : "sprite");
        }
    }
}

exit_status asset_load(asset *out, const arguments *given, const char *path) {
    *out = (asset){.path = path};
    if (given_flag(given, "--key") && given_flag(given, "--clear-index")) {
        return bad_usage(given->verb, "give --key or --clear-index, not both");
    }
    disk_entry info;
    grz_report *report = &out->report;
    if (grzi_disk_stat(path, &info) && info.kind == DISK_DEVICE) {
        snprintf(report->error, sizeof report->error,
                 "%s: is a pipe or a device; save it to a file first", path);
    } else if (grz_file_identify(&out->kind, path, NULL, report) == GRZ_OK &&
               load(out, given, (grz_source){0}) == GRZ_OK) {
        print_warnings(out, given);
        return EXIT_OK;
    }
    return bad_input("%s", report->error);
}

void asset_free(asset *loaded) {
    grz_sprite_free(loaded->sprite);
    grz_levels_free(loaded->levels);
}

exit_status with_asset(const arguments *given,
                       exit_status (*use)(const arguments *given, const asset *loaded)) {
    asset loaded;
    exit_status status = asset_load(&loaded, given, given->files[0]);
    if (status == EXIT_OK) {
        status = use(given, &loaded);
    }
    asset_free(&loaded);
    return status;
}

/* Watches a load, to see whether it reads the file that is about to be written. */
typedef struct watch {
    const char *output;
    exit_status status;
    char *bytes;
} watch;

static bool read_watched(void *user, const char *path, const void **data, size_t *size) {
    watch *watching = user;
    if (watching->status == EXIT_OK) {
        watching->status = check_not_input(watching->output, path);
    }
    disk_entry info;
    FILE *stream =
        grzi_disk_stat(path, &info) && info.kind == DISK_FILE ? grzi_disk_open(path, "rb") : NULL;
    if (!stream) {
        return false;
    }
    *data = watching->bytes = reallocate(watching->bytes, (size_t)info.size, 1);
    *size = fread(watching->bytes, 1, (size_t)info.size, stream);
    fclose(stream);
    return true;
}

exit_status check_not_asset_file(const char *output, const arguments *given, const asset *loaded) {
    watch watching = {.output = output};
    if (same_file(output, output)) { /* only a file that exists can be an input */
        asset again = {.path = loaded->path, .kind = loaded->kind};
        load(&again, given, (grz_source){.read = read_watched, .user = &watching});
        asset_free(&again);
        free(watching.bytes);
    }
    grz_report report;
    if (watching.status == EXIT_OK &&
        check_not_referred(output, loaded->path, loaded->levels != NULL, &report) != GRZ_OK) {
        return bad_input("%s", report.error);
    }
    return watching.status;
}

const grz_tag *tag_holding(const grz_sprite *sprite, int32_t frame) {
    for (int32_t i = 0; i < sprite->tag_count; i++) {
        if (frame >= sprite->tags[i].first && frame <= sprite->tags[i].last) {
            return &sprite->tags[i];
        }
    }
    return NULL;
}

exit_status given_frames(frame_range *out, const arguments *given, const asset *loaded) {
    int32_t count = loaded->sprite->frame_count;
    grz_vec range = given_pair(given, "--frames");
    *out = (frame_range){(int32_t)range.x,
                         given_flag(given, "--frames") ? (int32_t)range.y : count - 1};
    return out->last < count ? EXIT_OK
                             : bad_input("%s: there is no frame %d; it has %s, counted from 0",
                                         loaded->path, out->last, counted(count, "frame").text);
}
