#include "sprite/load.h"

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
                       .min_alpha = o->min_alpha,
                       .hitbox_layers = o->hitbox_layers};
}

grz_sprite_options grzi_options_of(const grz_sheet *sheet) {
    return (grz_sprite_options){.frame_width = sheet->frame_width,
                                .frame_height = sheet->frame_height,
                                .margin = sheet->margin,
                                .spacing = sheet->spacing,
                                .clear = sheet->clear,
                                .key = sheet->key,
                                .clear_index = sheet->clear_index,
                                .min_alpha = sheet->min_alpha,
                                .hitbox_layers = sheet->hitbox_layers};
}

static void read_frames(import_context *ctx, sprite_builder *builder, const document *d) {
    grz_sheet *const s = &builder->sheet;
    const bool has_layers = d->format == FORMAT_ASEPRITE && s->hitbox_layers;
    s->hitbox_layers = has_layers ? grzi_copy_text(ctx, KEPT, s->hitbox_layers) : NULL;
    builder->can_have_slices = d->format != FORMAT_PNG;
    if (d->format == FORMAT_PNG) {
        const image sheet = grzi_read_png(ctx, builder, d->content);
        grzi_cut_sheet(ctx, builder, sheet);
        grzi_release(ctx, sheet.rgba);
        return;
    }
    s->frame_width = s->frame_height = s->margin = s->spacing = 0;
    if (d->format == FORMAT_ASEPRITE) {
        grzi_read_aseprite(ctx, builder, d->content);
    } else {
        grzi_read_atlas(ctx, builder, d->json);
    }
}

static const grz_sprite *finish(import_context *ctx, const sprite_builder *builder) {
    grz_sprite *const sprite = grzi_allocate(ctx, KEPT, 1, sizeof *sprite);
    *sprite = (grz_sprite){.frames = builder->frames,
                           .frame_count = builder->frame_count,
                           .tags = builder->tags,
                           .tag_count = builder->tag_count,
                           .sheet = builder->sheet};
    for (int32_t i = 0; i < builder->frame_count; i++) {
        sprite->width = max_int(sprite->width, builder->frames[i].mask.width);
        sprite->height = max_int(sprite->height, builder->frames[i].mask.height);
    }
    return sprite;
}

static void load_sprite(import_context *ctx, void *user) {
    const sprite_request *const request = user;
    const grz_sprite_options *const o = &request->options;
    const char *const path = ctx->at.file;
    require(ctx, request->out, GRZ_ERROR_NULL);
    sprite_builder builder = {.sheet = sheet_of(o)};
    grzi_check_sheet(ctx, &builder.sheet);

    const document d = grzi_open_document(ctx);
    if (grzi_kind_of(d.format) == GRZ_FILE_MAP) {
        grzi_fail(ctx, GRZ_ERROR_FORMAT,
                  "this is a map or other text, not a PNG, an Aseprite file or an atlas");
    }
    if (d.format != FORMAT_PNG && (o->frame_width || o->frame_height || o->margin || o->spacing)) {
        grzi_warn(
            ctx, "the file has its own frames, so the frame size, margin and spacing are not used");
    }
    if (d.format != FORMAT_ASEPRITE && o->hitbox_layers && *o->hitbox_layers) {
        grzi_warn(ctx, "only an Aseprite file has layers, so the hitbox layers are not used");
    }
    const hitbox_file file = o->ignore_hitbox_file ? (hitbox_file){0} : grzi_open_hitbox_file(ctx);
    builder.has_hitbox_file = file.root != NULL;
    if (file.root) {
        grzi_read_sheet_keys(ctx, &file, &builder.sheet);
    }
    read_frames(ctx, &builder, &d);
    grzi_at_file(ctx, path);
    grzi_make_masks(ctx, &builder);
    grzi_warn_of_masks(ctx, &builder);
    if (file.root) {
        grzi_apply_hitbox_file(ctx, &file, &builder);
    }
    *request->out = finish(ctx, &builder);
}

grz_status grz_sprite_load(const grz_sprite **out, const char *path,
                           const grz_sprite_options *options, grz_report *report) {
    sprite_request request = {.out = out};
    if (options) {
        request.options = *options;
    }
    return grzi_run(load_sprite, &request, path, &request.options.source, report);
}

void grzi_free_sprite(void *sprite) {
    grzi_free_result(sprite);
}

void grz_sprite_free(const grz_sprite *sprite) {
    grzi_free_result(sprite);
}
