#include "common/document.h"
#include "sprite/hitbox_file.h"

typedef struct sprite_request {
    const grz_sprite **out;
    grz_sprite_options options;
} sprite_request;

static grz_sheet sheet_of(const grz_sprite_options *o) {
    return (grz_sheet){.frame_width = o->frame_width,
                       .frame_height = o->frame_height,
                       .margin = o->margin,
                       .spacing = o->spacing,
                       .clear = o->clear,
                       .key = o->key,
                       .clear_index = o->clear_index,
                       .min_alpha = o->min_alpha};
}

static void read_frames(job *j, sprite_draft *draft, const document *d) {
    if (d->format == FORMAT_PNG) {
        const image sheet = grzi_read_png(j, draft, d->content);
        grzi_cut_sheet(j, draft, sheet);
        grzi_release(j, sheet.rgba);
        return;
    }
    grz_sheet *const s = &draft->sheet;
    s->frame_width = s->frame_height = s->margin = s->spacing = 0;
    if (d->format == FORMAT_ASEPRITE) {
        grzi_read_aseprite(j, draft, d->content);
    } else {
        grzi_read_atlas(j, draft, d->json);
    }
}

static const grz_sprite *finish(job *j, const sprite_draft *draft) {
    grz_sprite *const sprite = grzi_allocate(j, KEPT, 1, sizeof *sprite);
    *sprite = (grz_sprite){.frames = draft->frames,
                           .frame_count = draft->frame_count,
                           .tags = draft->tags,
                           .tag_count = draft->tag_count,
                           .sheet = draft->sheet};
    for (int32_t i = 0; i < draft->frame_count; i++) {
        sprite->width = most(sprite->width, draft->frames[i].mask.width);
        sprite->height = most(sprite->height, draft->frames[i].mask.height);
    }
    return sprite;
}

static void load_sprite(job *j, void *context) {
    const sprite_request *const request = context;
    const grz_sprite_options *const o = &request->options;
    const char *const path = j->at.file;
    require(j, request->out, GRZ_ERROR_NULL);
    sprite_draft draft = {.sheet = sheet_of(o)};
    grzi_check_sheet(j, &draft.sheet);

    const document d = grzi_open_document(j);
    if (grzi_kind_of(d.format) == GRZ_FILE_MAP) {
        grzi_fail(j, GRZ_ERROR_FORMAT,
                  "this is a map or other text, not a PNG, an Aseprite file or an atlas");
    }
    if (d.format != FORMAT_PNG && (o->frame_width || o->frame_height || o->margin || o->spacing)) {
        grzi_warn(
            j, "the file has its own frames, so the frame size, margin and spacing are not used");
    }
    const hitbox_file file = o->ignore_hitbox_file ? (hitbox_file){0} : grzi_open_hitbox_file(j);
    if (file.root) {
        grzi_read_sheet_keys(j, &file, &draft.sheet);
    }
    read_frames(j, &draft, &d);
    grzi_at_file(j, path);
    grzi_make_masks(j, &draft);
    grzi_judge_masks(j, &draft);
    if (file.root) {
        grzi_apply_hitbox_file(j, &file, &draft);
    }
    *request->out = finish(j, &draft);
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
