#include "inspect.h"

#include "asset.h"

#include <stdio.h>
#include <string.h>

static const char *kind_of(const asset *loaded) {
    if (loaded->levels) {
        return "map";
    }
    return loaded->kind == GRZ_FILE_IMAGE && loaded->sprite->frame_count == 1 ? "image" : "sprite";
}

static json_t *lines_of(const char *text) {
    json_t *lines = json_array();
    while (*text) {
        size_t length = strcspn(text, "\n");
        json_array_append_new(lines, to_json_span(text, length));
        text += length + (text[length] != 0);
    }
    return lines;
}

static json_t *describe(const asset *loaded) {
    json_t *object =
        json_pack("{soss}", "file", to_json_text(loaded->path), "kind", kind_of(loaded));
    if (loaded->levels) {
        describe_levels(object, loaded->levels);
    } else {
        describe_sprite(object, loaded->sprite);
    }
    json_object_set_new(object, "warnings", lines_of(loaded->report.warnings));
    return object;
}

static void print(const asset *loaded) {
    printf("%s: %s, ", loaded->path, kind_of(loaded));
    if (loaded->levels) {
        print_levels(loaded->levels);
    } else {
        print_sprite(loaded->sprite);
    }
}

static exit_status run(const arguments *given) {
    bool as_json = given_flag(given, "--json");
    exit_status status = EXIT_OK;
    for (int32_t i = 0; i < given->file_count && status != EXIT_BAD_USAGE; i++) {
        asset loaded;
        exit_status outcome = asset_load(&loaded, given, given->files[i]);
        if (outcome != EXIT_OK) {
            status = outcome;
            if (as_json && outcome == EXIT_BAD_INPUT) {
                print_json(json_pack("{soso}", "file", to_json_text(loaded.path), "error",
                                     to_json_text(loaded.report.error)));
            }
        } else if (as_json) {
            print_json(describe(&loaded));
        } else {
            print(&loaded);
        }
        asset_free(&loaded);
    }
    return status;
}

static const option options[] = {
    {.name = "--json", .help = "print one line of JSON for each file"},
    {0},
};

const verb inspect_verb = {
    .name = "inspect",
    .summary = "say what Graze sees in a sprite or a level",
    .operands = "FILE...",
    .min_files = 1,
    .max_files = INT32_MAX,
    .details = "Lists a sprite's frames, tags and hitboxes, with how much of each hitbox lies on\n"
               "transparent pixels; or a level's layers and objects, their properties, and the\n"
               "rule that made its cells solid.\n",
    .examples = "  graze inspect ship.aseprite\n"
                "  graze inspect sheet.png --frame-size 16x24 --clear-index 0\n"
                "  graze inspect --json cave.tmx --layers Ground --one-way platform\n",
    .options = {options, sprite_options, level_options},
    .run = run,
};
