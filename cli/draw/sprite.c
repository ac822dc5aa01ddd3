#include "page.h"

enum { MAX_LINES = 8 };

static void paint(const page *whole, const panel *shown, const grz_canvas *view,
                  const grz_canvas *text, bool mask_only) {
    const grz_frame *frame = &whole->shown->sprite->frames[shown->subject];
    paint_frame(view, frame, mask_only);
    for (int32_t i = 0; i < frame->hitbox_count; i++) {
        grz_color color = hitbox_color(&whole->palette, frame->hitboxes[i].name);
        shape_style style = {with_alpha(color, 40), color, &frame->mask};
        paint_shape(view, &frame->hitboxes[i].shape, style);
    }
    int32_t listed = frame->hitbox_count > MAX_LINES ? shown->lines - 1 : shown->lines;
    for (int32_t i = 0; i < listed; i++) {
        paint_hitbox_entry(text, 0, i * LINE_HEIGHT, text->width, frame, i,
                           hitbox_color(&whole->palette, frame->hitboxes[i].name));
    }
    if (listed < frame->hitbox_count) {
        paint_label(text, 0, listed * LINE_HEIGHT, text->width,
                    phrase_of("and %d more", frame->hitbox_count - listed).text, COLOR_QUIET);
    }
}

static void paint_key(const grz_canvas *line) {
    int32_t x = paint_label(line, 0, 0, line->width, "Stripes and %", COLOR_ALARM);
    paint_label(line, x, 0, line->width, ": a hitbox on transparent pixels", COLOR_QUIET);
}

exit_status page_of_sprite(page *out, const arguments *given, const asset *loaded) {
    const grz_sprite *sprite = loaded->sprite;
    frame_range range;
    if (given_flag(given, "--level") || given_flag(given, "--region")) {
        return bad_usage(given->verb, "--level and --region are for levels, and %s is a sprite",
                         loaded->path);
    }
    if (given_frames(&range, given, loaded) != EXIT_OK) {
        return EXIT_BAD_INPUT;
    }
    /* One view for all, so that the frames line up as they do in the game. */
    grz_rect view = {0};
    for (int32_t i = range.first; i <= range.last; i++) {
        view = rect_union(view, frame_extent(&sprite->frames[i]));
    }
    for (int32_t i = range.first; i <= range.last; i++) {
        const grz_frame *frame = &sprite->frames[i];
        const grz_tag *tag = out->count < MAX_PANELS ? tag_holding(sprite, i) : NULL;
        page_add(out, i, view, phrase_of("frame %d %s", i, tag ? tag->name : frame->name),
                 frame->hitbox_count < MAX_LINES ? frame->hitbox_count : MAX_LINES);
    }
    out->ideal_side = out->count == 1 ? 640 : out->count <= 16 ? 256 : 192;
    out->palette = palette_of(sprite);
    out->paint = paint;
    out->paint_key = paint_key;
    return EXIT_OK;
}
