#include "bounding.h"

#include "edit_merge.h"
#include "fairness.h"
#include "files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct proposal {
    grz_shape shape; /* GRZ_NOTHING for a frame with no solid pixel */
    fairness measured;
} proposal;

/* A proposal of one kind for each frame in a range. */
typedef struct plan {
    frame_range range;
    proposal *proposals;
    double score;
} plan;

/* Intersection over union: the area that a hitbox and the art share, out of the area that either
 * has. Each of the two shares is the intersection over one of the areas. */
static double intersection_over_union(fairness measured) {
    double on_art = 1 - measured.transparent;
    double both = on_art * measured.covered;
    return both > 0 ? both / (on_art + measured.covered - both) : 0;
}

static grz_status make_plan(plan *out, const grz_sprite *sprite, fit_request request, bool shared) {
    const grz_frame *frames = sprite->frames + out->range.first;
    int32_t count = out->range.last - out->range.first + 1;
    grz_status status = GRZ_OK;
    grz_shape shape = {0};
    out->proposals = reallocate(NULL, (size_t)count, sizeof(proposal));
    for (int32_t i = 0; i < count && status == GRZ_OK; i++) {
        if (i == 0 || !shared) {
            hull around = hull_of(frames + i, shared ? count : 1);
            shape = (grz_shape){0};
            status = around.count ? fit_shape(&shape, &around, request) : GRZ_OK;
            free(around.points);
        }
        out->proposals[i] = (proposal){shape, fairness_of(&shape, &frames[i].mask)};
        out->score += intersection_over_union(out->proposals[i].measured) / count;
    }
    return status;
}

/* With no --shape, it takes the kind that agrees best with the art before it is shrunk. The kinds
 * come in the order of their cost to test, and a slower one must be clearly better. */
static grz_status choose_plan(plan *out, const arguments *given, const grz_sprite *sprite) {
    const char *wanted = given_text(given, "--shape", NULL);
    bool shared = given_flag(given, "--shared");
    fit_request request = {GRZ_BOX, given_integer(given, "--corners", 8),
                           given_number(given, "--shrink", 1)};
    double best = 0;
    for (grz_shape_kind kind = GRZ_BOX; kind <= GRZ_POLYGON; kind++) {
        plan tried = {.range = out->range};
        if (wanted) {
            request.kind = strcmp(wanted, grzi_shape_name(kind)) == 0 ? kind : request.kind;
        } else if (make_plan(&tried, sprite, (fit_request){kind, request.corners, 1}, shared) ==
                       GRZ_OK &&
                   tried.score > best * 1.1) {
            best = tried.score;
            request.kind = kind;
        }
        free(tried.proposals);
    }
    return make_plan(out, sprite, request, shared);
}

static const proposal *proposal_for(const plan *chosen, int32_t frame) {
    const proposal *found = &chosen->proposals[frame - chosen->range.first];
    return found->shape.kind == GRZ_NOTHING ? NULL : found;
}

static void print_plan(const plan *chosen) {
    for (int32_t i = chosen->range.first; i <= chosen->range.last; i++) {
        const proposal *each = proposal_for(chosen, i);
        if (each) {
            printf("frame %d: %s; %s\n", i, shape_phrase(&each->shape).text,
                   fairness_phrase(each->measured).text);
        } else {
            printf("frame %d: no solid pixels\n", i);
        }
    }
}

static json_t *describe_plan(const plan *chosen) {
    json_t *frames = json_array();
    for (int32_t i = chosen->range.first; i <= chosen->range.last; i++) {
        const proposal *each = proposal_for(chosen, i);
        json_t *frame = json_pack("{si}", "frame", i);
        if (each) {
            json_object_update_new(frame, to_json_fair_shape(&each->shape, each->measured));
        }
        json_array_append_new(frames, frame);
    }
    return json_pack("{so}", "frames", frames);
}

static exit_status save_plan(const plan *chosen, const arguments *given, const asset *loaded) {
    const char *name = given_text(given, "--name", "body");
    edit_session edited = edit_session_of(loaded);
    grz_report report;
    folder_lock held = lock_hitbox_file(loaded->path);
    exit_status status = edit_catch_up(&edited, &report) ? EXIT_OK : bad_input("%s", report.error);
    for (int32_t i = chosen->range.first; i <= chosen->range.last && status == EXIT_OK; i++) {
        const proposal *each = proposal_for(chosen, i);
        int32_t index = hitbox_index(&edited.frames[i], name);
        if (each && index < edited.frames[i].hitbox_count && !given_flag(given, "--replace")) {
            status =
                bad_input("%s: frame %d already has a hitbox named %s; give another --name, or "
                          "--replace it",
                          loaded->path, i, quoted(name).text);
        } else if (each) {
            edit_put_shape(&edited, i, index, name, &each->shape);
        }
    }
    if (status == EXIT_OK && !edit_save(&edited, &report)) {
        status = bad_input("%s", report.error);
    }
    unlock_folder(held);
    edit_session_free(&edited);
    return status;
}

static bool proposes_any(const plan *chosen) {
    for (int32_t i = chosen->range.first; i <= chosen->range.last; i++) {
        if (proposal_for(chosen, i)) {
            return true;
        }
    }
    return false;
}

static exit_status fit(const arguments *given, const asset *loaded) {
    bool saving = given_flag(given, "--save");
    plan chosen = {0};
    exit_status status = saving || loaded->levels ? check_editable(given, loaded) : EXIT_OK;
    if (status != EXIT_OK || given_frames(&chosen.range, given, loaded) != EXIT_OK) {
        return status != EXIT_OK ? status : EXIT_BAD_INPUT;
    }
    grz_status fitted = choose_plan(&chosen, given, loaded->sprite);
    if (fitted != GRZ_OK) {
        status = bad_input("%s: no such shape fits: %s", loaded->path, grz_message(fitted));
    } else if (!proposes_any(&chosen)) {
        status = bad_input("%s: there is no solid pixel to fit a shape to", loaded->path);
    } else if (saving) {
        status = save_plan(&chosen, given, loaded);
    }
    if (status == EXIT_OK && given_flag(given, "--json")) {
        print_json(describe_plan(&chosen));
    } else if (status == EXIT_OK) {
        print_plan(&chosen);
        if (saving) {
            printf("Saved in %s.hitbox.json\n", stem_of(loaded->path).text);
        }
    }
    free(chosen.proposals);
    return status;
}

static exit_status run(const arguments *given) {
    return with_asset(given, fit);
}

static const option options[] = {
    {"--shape", OPTION_CHOICE, "box|circle|capsule|polygon",
     .help = "the kind of shape (the one that suits the art)"},
    {"--shrink", OPTION_NUMBER, "FACTOR", "scale it about its centre; 0.8 is 80% as wide (1)",
     .min = 0.01, .max = 1},
    {"--corners", OPTION_INTEGER, "N", "a polygon's most corners (8)", .min = 3,
     .max = GRZ_MAX_CORNERS},
    {"--frames", OPTION_RANGE, "A-B", "only these frames, counted from 0", .max = INT32_MAX},
    {"--shared", .help = "one shape for all the frames, not one for each"},
    {"--save", .help = "add it to NAME.hitbox.json, and keep what is there"},
    {"--name", OPTION_TEXT, "NAME", .help = "the name to save it under (body)"},
    {"--replace", .help = "let it replace a hitbox of that name"},
    {"--json", .help = "print one line of JSON"},
    {0},
};

const verb fit_verb = {
    .name = "fit",
    .summary = "propose a hitbox for a sprite, and say how fair it is",
    .operands = "SPRITE",
    .min_files = 1,
    .max_files = 1,
    .details =
        "Finds a small shape that holds each frame's solid pixels, shrinks it, and says how\n"
        "much of it lies on transparent pixels.\n",
    .examples = "  graze fit ship.png\n"
                "  graze fit ship.png --shape circle --shrink 0.3 --name core --save\n"
                "  graze fit hero.aseprite --shape capsule --frames 0-5 --shared --json\n",
    .options = {options, sprite_options},
    .run = run,
};
