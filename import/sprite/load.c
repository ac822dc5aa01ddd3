#include "common/file.h"
#include "sprite/draft.h"

typedef struct sprite_request {
    const grz_sprite **out;
    grz_sprite_options options;
} sprite_request;

static void load_sprite(job *j, void *context) {
    const sprite_request *const request = context;
    const grz_sprite_options *const o = &request->options;
    grzi_check(j, request->out ? GRZ_OK : GRZ_ERROR_NULL);
    sprite_draft draft = {.sheet = {o->frame_width, o->frame_height, o->margin, o->spacing,
                                    o->clear, o->key, o->clear_index, o->min_alpha}};
    grzi_cut_sheet(j, &draft, grzi_read_png(j, &draft, grzi_read_main(j)));
    grzi_make_masks(j, &draft);
    grzi_judge_masks(j, &draft);
    grz_sprite *const sprite = grzi_allocate(j, KEPT, 1, sizeof *sprite);
    *sprite = (grz_sprite){.width = draft.frames[0].mask.width,
                           .height = draft.frames[0].mask.height,
                           .frames = draft.frames,
                           .frame_count = draft.frame_count,
                           .sheet = draft.sheet};
    *request->out = sprite;
}

grz_status grz_sprite_load(const grz_sprite **out, const char *path,
                           const grz_sprite_options *options, grz_report *report) {
    sprite_request request = {.out = out};
    if (options) {
        request.options = *options;
    }
    return grzi_run(load_sprite, &request, path, &request.options.source, report);
}

void grz_sprite_free(const grz_sprite *sprite) {
    grzi_free_result(sprite);
}
