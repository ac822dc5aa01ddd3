#include "bake.h"

#include "files.h"

#include <stdio.h>
#include <stdlib.h>

static const char signature[] = "/* Written by graze bake.";

/* For the core, the ending keeps any file's name clear of C's own words. In the 16-bit form, every
 * identifier has an ending of its own. */
static phrase prefix_for(const arguments *given, const asset *loaded) {
    if (given_flag(given, "--name")) {
        return phrase_of("%s", given_text(given, "--name", ""));
    }
    phrase word = word_from(stem_of(loaded->path).text, "baked");
    phrase whole = phrase_of("%s_%s", word.text, loaded->levels ? "levels" : "sprite");
    return phrase_of("%s%s", identifier_problem(whole.text) ? "baked_" : "",
                     given_flag(given, "--snes") ? word.text : whole.text);
}

static exit_status bake_asset(source *baked, const arguments *given, const asset *loaded) {
    static const char *const outputs[] = {"--output", "--header"};
    for (size_t i = 0; i < 2; i++) {
        if (check_not_asset_file(given_text(given, outputs[i], ""), given, loaded) != EXIT_OK) {
            return EXIT_BAD_INPUT;
        }
    }
    baked->prefix = unique_identifier(baked, prefix_for(given, loaded));
    if (given_flag(given, "--snes")) {
        return bake_for_snes(baked, loaded);
    }
    bake_for_core(baked, loaded, given_flag(given, "--art"));
    return EXIT_OK;
}

/* The source starts with the header's own text, so it needs no header, yet may be compiled with
 * one. */
static exit_status write_out(const source *baked, const arguments *given) {
    const char *header = given_text(given, "--header", NULL);
    const char *output = given_text(given, "--output", NULL);
    bool snes = given_flag(given, "--snes");
    const char *form = snes ? "SNES_" : "";
    if (check_replaceable(header ? header : "", signature, "baked source") != EXIT_OK ||
        check_replaceable(output ? output : "", signature, "baked source") != EXIT_OK) {
        return EXIT_BAD_INPUT;
    }
    text_buffer whole = {0};
    put(&whole, "%s To change it, change its source files and bake again. */\n", signature);
    put(&whole, "#ifndef BAKED_%s%s_H\n#define BAKED_%s%s_H\n\n#include <%s/graze.h>\n\n", form,
        baked->prefix.text, form, baked->prefix.text, snes ? "snes" : "graze");
    put(&whole,
        "#ifdef __cplusplus\nextern \"C\" {\n#endif\n\n%s\n#ifdef "
        "__cplusplus\n}\n#endif\n\n#endif\n",
        baked->declarations.text ? baked->declarations.text : "");
    exit_status status = header ? write_file(header, whole.text, whole.length) : EXIT_OK;
    put(&whole, "%s", baked->definitions.text ? baked->definitions.text : "");
    if (status == EXIT_OK && output) {
        status = write_file(output, whole.text, whole.length);
    } else if (status == EXIT_OK) {
        fputs(whole.text, stdout);
    }
    free(whole.text);
    return status;
}

static exit_status check_usage(const arguments *given) {
    const char *name = given_text(given, "--name", NULL);
    const char *header = given_text(given, "--header", NULL);
    const char *output = given_text(given, "--output", NULL);
    if (name && identifier_problem(name)) {
        return bad_usage(given->verb, "--name cannot be %s: %s", quoted(name).text,
                         identifier_problem(name));
    }
    if (name && given->file_count > 1) {
        return bad_usage(given->verb, "--name names one file, and there are %d", given->file_count);
    }
    if (given_flag(given, "--snes") && given_flag(given, "--art")) {
        return bad_usage(given->verb, "--art has no 16-bit form");
    }
    if (header && output && same_place(header, output)) {
        return bad_usage(given->verb, "--header and --output name the same file");
    }
    return EXIT_OK;
}

static exit_status run(const arguments *given) {
    source baked = source_new();
    exit_status status = check_usage(given);
    for (int32_t i = 0; i < given->file_count && status == EXIT_OK; i++) {
        asset loaded;
        status = asset_load(&loaded, given, given->files[i]);
        if (status == EXIT_OK) {
            status = bake_asset(&baked, given, &loaded);
        }
        asset_free(&loaded);
    }
    if (status == EXIT_OK) {
        status = write_out(&baked, given);
    }
    source_free(&baked);
    return status;
}

static const option options[] = {
    {"--output", OPTION_TEXT, "FILE", "the C file to write (standard output)", .letter = "-o"},
    {"--header", OPTION_TEXT, "FILE", .help = "also write the declarations to this file"},
    {"--name", OPTION_TEXT, "NAME", .help = "the constant's name (ship_sprite, cave_levels)"},
    {"--art", .help = "include each frame's RGBA pixels"},
    {"--snes", .help = "write C89 for the 16-bit library"},
    {0},
};

const verb bake_verb = {
    .name = "bake",
    .summary = "write sprites and levels as constants in C",
    .operands = "FILE...",
    .min_files = 1,
    .max_files = INT32_MAX,
    .details =
        "Writes a const grz_sprite or grz_levels for each file, the same as the loader gives,\n"
        "so that a shipped game needs only the core.\n",
    .examples = "  graze bake ship.aseprite boss.json -o sprites.c --header sprites.h\n"
                "  graze bake cave.tmx --one-way platform --name cave -o cave.c\n"
                "  graze bake --snes arena.txt --tile-size 8 -o arena.c --header arena.h\n",
    .options = {options, sprite_options, level_options},
    .run = run,
};
