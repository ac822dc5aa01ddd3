/* Hitboxes that are painted on layers of an Aseprite file. */
#include "sprite/aseprite.h"

#include "sprite/user_data.h"

static bool is_named(const char *name, span wanted) {
    const span own = grzi_trim(grzi_span(name));
    bool same = span_size(own) == span_size(wanted) && span_size(own) > 0;
    for (size_t i = 0; same && i < span_size(own); i++) {
        same = lower_case(own.start[i]) == lower_case(wanted.start[i]);
    }
    return same;
}

bool grzi_is_hitbox_layer(const ase_file *file, const char *name) {
    span rest = grzi_span(file->hitbox_layers ? file->hitbox_layers : "");
    grzi_spend(file->ctx, BUDGET_STEPS, (int64_t)span_size(rest));
    while (rest.start < rest.end) {
        if (is_named(name, grzi_trim(grzi_take_until(&rest, ',')))) {
            return true;
        }
    }
    return false;
}

static bool has_layer(const ase_file *file, span name) {
    for (int32_t i = 0; i < file->layer_count; i++) {
        if (is_named(file->layers[i].name, name)) {
            return true;
        }
    }
    return false;
}

#define NO_SUCH_LAYER "no layer is named \"%.*s\" (in hitbox_layers); the layers are: %s"

/* One list may serve all of a game's sprites, so a name that this one lacks is only a warning. */
void grzi_check_hitbox_layers(const ase_file *file) {
    name_list present = {.full = false};
    bool any = false;
    for (int32_t i = 0; i < file->layer_count; i++) {
        grzi_list_name(&present, file->layers[i].name);
        any = any || file->layers[i].is_hitbox;
    }
    for (span rest = grzi_span(file->hitbox_layers); rest.start < rest.end;) {
        const span name = grzi_trim(grzi_take_until(&rest, ','));
        if (span_size(name) == 0 || has_layer(file, name)) {
            continue;
        }
        if (!any) {
            grzi_fail(file->ctx, GRZ_ERROR_NAME, NO_SUCH_LAYER, span_quoted(name), name.start,
                      grzi_listed(&present));
        }
        grzi_warn(file->ctx, NO_SUCH_LAYER, span_quoted(name), name.start, grzi_listed(&present));
    }
}

void grzi_suggest_hitbox_layers(const ase_file *file) {
    static const char *const usual[] = {"hitbox",    "hitboxes",  "hurtbox",
                                        "hurtboxes", "collision", "collider"};
    name_list likely = {.full = false};
    for (int32_t i = 0; i < file->layer_count; i++) {
        for (int32_t k = 0; k < LENGTH_OF(usual); k++) {
            if (is_named(file->layers[i].name, grzi_span(usual[k]))) {
                grzi_list_name(&likely, file->layers[i].name);
            }
        }
    }
    if (likely.text[0]) {
        grzi_warn(file->ctx,
                  "if hitboxes are painted on %s, set \"hitbox_layers\" (--hitbox-layers), as an "
                  "option or in the hitbox file",
                  likely.text);
    }
}

/* Hitboxes are painted in see-through colours, so any alpha counts. Pixels that fill their bounds
 * are a box, which can be rotated and is quicker to test than a mask. */
static grz_shape shape_of_pixels(import_context *ctx, image painted) {
    int32_t left = painted.width;
    int32_t top = painted.height;
    int32_t right = 0;
    int32_t bottom = 0;
    int32_t count = 0;
    for (int32_t y = 0; y < painted.height; y++) {
        for (int32_t x = 0; x < painted.width; x++) {
            if (pixel_at(painted, x, y)[3] > 0) {
                left = min_int(left, x);
                top = min_int(top, y);
                right = max_int(right, x + 1);
                bottom = y + 1;
                count++;
            }
        }
    }
    grz_shape shape = {0};
    const int32_t width = right - left;
    const int32_t height = bottom - top;
    if (count > 0 && count == width * height) {
        require_ok(ctx, grz_box(&shape, left, top, width, height));
    } else if (count > 0) {
        const grz_pixels pixels = {.data = pixel_at(painted, left, top),
                                   .width = width,
                                   .height = height,
                                   .pitch = painted.width * 4,
                                   .min_alpha = 1};
        const size_t size = GRZ_MASK_BYTES(width, height);
        grz_mask *const mask = grzi_allocate(ctx, KEPT, 1, sizeof *mask);
        void *const memory = grzi_allocate(ctx, KEPT, (int64_t)size, 1);
        require_ok(ctx, grz_mask_from_pixels(mask, &pixels, memory, size));
        require_ok(ctx, grz_mask_shape(&shape, mask, left, top));
    }
    return shape;
}

/* A cel's user data overrides its layer's, and that its groups'. */
static const grz_property *properties_of(const ase_file *file, const ase_cel *cel) {
    import_context *const ctx = file->ctx;
    json_t *const all =
        grzi_own(ctx, cel->picture.user_data ? json_copy(cel->picture.user_data) : json_object());
    for (int32_t i = cel->layer; i != NO_PARENT; i = file->layers[i].parent) {
        json_t *const inherited = file->layers[i].user_data;
        require(ctx, !inherited || json_object_update_missing(all, inherited) == 0,
                GRZ_ERROR_MEMORY);
    }
    return grzi_group_from_json(ctx, KEPT, all);
}

void grzi_add_painted_hitbox(const ase_file *file, grz_frame *frame, const ase_cel *cel) {
    import_context *const ctx = file->ctx;
    const int64_t area = (int64_t)frame->mask.width * frame->mask.height;
    grzi_spend(ctx, BUDGET_PAINTED, area);
    const image painted = {grzi_allocate(ctx, SCRATCH, area, 4), frame->mask.width,
                           frame->mask.height};
    grzi_paint_cel(file, painted, cel, 255);
    const grz_shape shape = shape_of_pixels(ctx, painted);
    grzi_release(ctx, painted.rgba);
    if (shape.kind != GRZ_NOTHING) {
        const grz_hitbox hitbox = {.name = file->layers[cel->layer].name,
                                   .shape = shape,
                                   .properties = properties_of(file, cel)};
        grzi_add_hitbox(ctx, frame, &hitbox);
    }
}
