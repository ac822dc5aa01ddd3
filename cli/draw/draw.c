#include "page.h"

#include "files.h"

#include <stdlib.h>

static exit_status draw(const arguments *given, const asset *loaded) {
    phrase usual = phrase_of("%s.graze.png", stem_of(loaded->path).text);
    const char *output = given_text(given, "--output", usual.text);
    page *pictured = reallocate(NULL, 1, sizeof *pictured);
    pictured->shown = loaded;
    pictured->art = NULL;
    pictured->count = pictured->left_out = 0;
    exit_status status = check_not_asset_file(output, given, loaded);
    if (status == EXIT_OK) {
        status = check_replaceable(output, "\x89PNG", "a PNG");
    }
    if (status == EXIT_OK) {
        status = (loaded->levels ? page_of_levels : page_of_sprite)(pictured, given, loaded);
    }
    if (pictured->left_out) {
        warn("%s: only the first %d of %d panels are drawn; pick others with %s", loaded->path,
             MAX_PANELS, MAX_PANELS + pictured->left_out, loaded->levels ? "--level" : "--frames");
    }
    if (status == EXIT_OK) {
        status = page_save(pictured, given, output);
    }
    art_free(pictured->art);
    free(pictured);
    return status;
}

static exit_status run(const arguments *given) {
    return with_asset(given, draw);
}

static const option options[] = {
    {"--output", OPTION_TEXT, "FILE", "the PNG to write (NAME.graze.png, here)", .letter = "-o"},
    {"--scale", OPTION_NUMBER, "N", "picture pixels for each of the file's (to suit)",
     .min = 0.0001, .max = 256},
    {"--frames", OPTION_RANGE, "A-B", "only these frames, counted from 0", .max = INT32_MAX},
    {"--mask", .help = "show only what is solid, without the art"},
    {"--level", OPTION_TEXT, "NAME", .help = "only this level"},
    {"--region", OPTION_RECT, "X,Y,W,H", "only this part of a level, in pixels",
     .min = -2 * GRZ_MAX_POSITION, .max = 2 * GRZ_MAX_POSITION},
    {0},
};

const verb draw_verb = {
    .name = "draw",
    .summary = "picture a sprite or a level with its collision shapes",
    .operands = "FILE",
    .min_files = 1,
    .max_files = 1,
    .details = "Writes a PNG of a sprite's frames with their hitboxes, striped where they lie on\n"
               "transparent pixels; or of a level's tiles and objects, over its art. Parts of a\n"
               "level that lie far apart get a panel each.\n",
    .examples = "  graze draw ship.aseprite -o ship-hitboxes.png\n"
                "  graze draw sheet.png --frame-size 32 --frames 4-7 --mask\n"
                "  graze draw world.ldtk --level Caves --region 0,0,320,240 --scale 3\n",
    .options = {options, sprite_options, level_options},
    .run = run,
};
