#include "editor.h"
#include "handles.h"

#include <math.h>

#define COLOR_ACCENT 0x5cc8ffffU
#define COLOR_POSITION 0xc8d0e8ffU
#define COLOR_HIT 0xfff45cffU

static const char *const keys[][2] = {
    {"B C K P", "add a shape"},
    {"drag", "move or resize"},
    {"tab", "select next"},
    {"shift+arrow", "nudge"},
    {"enter", "rename"},
    {"delete", "delete"},
    {"F", "fit to the art"},
    {"A", "copy to frames"},
    {"O", "pivot to mouse"},
    {"left right", "step"},
    {"space", "play"},
    {"wheel + - 0", "zoom"},
    {"right drag", "pan"},
    {"up down", "probe size"},
    {"G M", "snap, mask"},
    {"L", "last frame"},
    {"ctrl+Z Y", "undo, redo"},
    {"ctrl+S", "save"},
    {"Q", "quit"},
};

enum {
    KEYS = sizeof keys / sizeof *keys,
    KEY_HEIGHT = 18,
    ENTRY_HEIGHT = 24,
    LIST_TOP = MARGIN + 28,
    INNER_WIDTH = SIDE_WIDTH - 2 * MARGIN
};

static bool contains(grz_rect rect, grz_vec pixel) {
    return pixel.x >= rect.x && pixel.x < rect.x + rect.width && pixel.y >= rect.y &&
           pixel.y < rect.y + rect.height;
}

static void fill(const grz_canvas *window, grz_rect rect, grz_color color) {
    paint_rect(window, (int32_t)rect.x, (int32_t)rect.y, (int32_t)rect.width, (int32_t)rect.height,
               color);
}

static void paint_centred(const grz_canvas *window, grz_rect rect, const char *text,
                          grz_color color) {
    double width = fmin(rect.width, text_width(text, 2) + 2);
    paint_label(window, (int32_t)(rect.x + (rect.width - width) / 2 + 1),
                (int32_t)(rect.y + (rect.height - LETTER_HEIGHT) / 2), (int32_t)rect.width, text,
                color);
}

static void paint_handles(const grz_canvas *viewport, const grz_shape *shape) {
    handles all = handles_of(shape);
    for (int32_t i = 0; i < all.count; i++) {
        grz_vec at = to_screen(viewport, all.at[i]);
        double half = shape->kind == GRZ_POLYGON && i >= shape->count ? 2 : 4;
        fill(viewport, (grz_rect){at.x - half - 1, at.y - half - 1, 2 * half + 2, 2 * half + 2},
             COLOR_PAGE);
        fill(viewport, (grz_rect){at.x - half, at.y - half, 2 * half, 2 * half}, COLOR_TEXT);
    }
}

static void paint_probe(const editor *tuning, const grz_canvas *viewport) {
    grz_shape probe = probe_of(tuning);
    outline bullet = outline_of(&probe);
    if (*probe_hits(tuning).text) {
        outline glow = bullet;
        for (int32_t ring = 3; ring > 0; ring--) {
            glow.radius = bullet.radius + 6 * ring / viewport->zoom;
            paint_outline(viewport, glow, (shape_style){.fill = with_alpha(COLOR_HIT, 48)});
        }
        paint_outline(viewport, bullet, (shape_style){COLOR_HIT, COLOR_TEXT, NULL});
    } else if (probe.kind != GRZ_NOTHING) {
        paint_outline(viewport, bullet,
                      (shape_style){with_alpha(COLOR_PAGE, 90), COLOR_QUIET, NULL});
    }
}

static void paint_previous(const editor *tuning, const grz_canvas *viewport,
                           const hitbox_palette *palette) {
    const grz_frame *previous = previous_frame(tuning);
    paint_onion_skin(viewport, previous, current_frame(tuning));
    for (int32_t i = 0; i < previous->hitbox_count; i++) {
        const grz_hitbox *hitbox = &previous->hitboxes[i];
        paint_shape(viewport, &hitbox->shape,
                    (shape_style){.line = with_alpha(hitbox_color(palette, hitbox->name), 90)});
    }
}

static void paint_viewport(const editor *tuning, const grz_canvas *window,
                           const hitbox_palette *palette) {
    const grz_frame *frame = current_frame(tuning);
    grz_canvas viewport =
        canvas_part(window, 0, 0, tuning->viewport.width, tuning->viewport.height);
    viewport.camera = tuning->viewport.camera;
    viewport.zoom = tuning->viewport.zoom;
    paint_frame(&viewport, frame, tuning->mask_only);
    if (tuning->onion_skin) {
        paint_previous(tuning, &viewport, palette);
    }
    grz_shape probe = probe_of(tuning);
    for (int32_t i = 0; i < frame->hitbox_count; i++) {
        const grz_shape *shape = &frame->hitboxes[i].shape;
        uint32_t alpha = grz_overlap(shape, &probe) ? 100 : 40;
        grz_color color = hitbox_color(palette, frame->hitboxes[i].name);
        paint_shape(&viewport, shape, (shape_style){with_alpha(color, alpha), color, &frame->mask});
    }
    paint_probe(tuning, &viewport);
    if (selected_hitbox(tuning)) {
        paint_handles(&viewport, &selected_hitbox(tuning)->shape);
    }
}

/* Of a row of `count` things with room for fewer, those that are shown: around the current one. */
typedef struct visible_range {
    int32_t first, end;
} visible_range;

static visible_range visible_range_of(int32_t count, int32_t room, int32_t current) {
    int32_t first = (int32_t)fmax(0, fmin(count - room, current - floor(room / 2.0)));
    return (visible_range){first, first + room < count ? first + room : count};
}

static int32_t keys_top(const editor *tuning) {
    return tuning->height - MARGIN - KEYS * KEY_HEIGHT;
}

static visible_range entries_shown(const editor *tuning) {
    int32_t room = (keys_top(tuning) - MARGIN - LIST_TOP) / ENTRY_HEIGHT;
    return visible_range_of(current_frame(tuning)->hitbox_count, room, tuning->selected);
}

static grz_rect entry_rect(const editor *tuning, int32_t index) {
    return (grz_rect){tuning->viewport.width,
                      LIST_TOP + (index - entries_shown(tuning).first) * ENTRY_HEIGHT, SIDE_WIDTH,
                      ENTRY_HEIGHT};
}

static double frame_width(const editor *tuning) {
    return text_width(phrase_of("%d", tuning->edits.sprite.frame_count - 1).text, 2) + 20;
}

static visible_range frames_shown(const editor *tuning) {
    int32_t room = (int32_t)((tuning->viewport.width - 2 * MARGIN) / frame_width(tuning));
    return visible_range_of(tuning->edits.sprite.frame_count, room, tuning->frame);
}

static grz_rect frame_rect(const editor *tuning, int32_t index) {
    return (grz_rect){MARGIN + (index - frames_shown(tuning).first) * frame_width(tuning),
                      tuning->viewport.height + 10, frame_width(tuning) - 4, 22};
}

static grz_rect dialog_rect(const editor *tuning) {
    return (grz_rect){floor(tuning->width / 2.0) - 290, floor(tuning->height / 2.0) - 70, 580, 140};
}

static grz_rect answer_rect(const editor *tuning, int32_t index) {
    grz_rect dialog = dialog_rect(tuning);
    return (grz_rect){dialog.x + 20 + index * 184, dialog.y + 80, 172, 40};
}

static int32_t index_at(const editor *tuning, grz_vec pixel, visible_range shown,
                        grz_rect (*rect_of)(const editor *, int32_t)) {
    for (int32_t i = shown.first; i < shown.end; i++) {
        if (contains(rect_of(tuning, i), pixel)) {
            return i;
        }
    }
    return -1;
}

int32_t answer_at(const editor *tuning, grz_vec pixel) {
    return index_at(tuning, pixel, (visible_range){0, ANSWERS}, answer_rect);
}

int32_t frame_at(const editor *tuning, grz_vec pixel) {
    return index_at(tuning, pixel, frames_shown(tuning), frame_rect);
}

int32_t entry_at(const editor *tuning, grz_vec pixel) {
    return index_at(tuning, pixel, entries_shown(tuning), entry_rect);
}

static void paint_side(const editor *tuning, const grz_canvas *window,
                       const hitbox_palette *palette) {
    const grz_frame *frame = current_frame(tuning);
    int32_t x = tuning->viewport.width + MARGIN;
    paint_rect(window, tuning->viewport.width, 0, SIDE_WIDTH, tuning->height, COLOR_PANEL);
    paint_rect(window, tuning->viewport.width, 0, 1, tuning->height, COLOR_RULE);
    paint_label(window, x, MARGIN, INNER_WIDTH, counted(frame->hitbox_count, "hitbox").text,
                COLOR_TEXT);
    paint_label(window, x + INNER_WIDTH - text_width("on transparent", 2), MARGIN, INNER_WIDTH,
                "on transparent", COLOR_QUIET);
    visible_range shown = entries_shown(tuning);
    for (int32_t i = shown.first; i < shown.end; i++) {
        grz_rect entry = entry_rect(tuning, i);
        fill(window, entry, i == tuning->selected ? COLOR_RULE : 0);
        paint_hitbox_entry(window, x, (int32_t)entry.y + 5, INNER_WIDTH, frame, i,
                           hitbox_color(palette, frame->hitboxes[i].name));
    }
    paint_rect(window, x, keys_top(tuning) - 10, INNER_WIDTH, 1, COLOR_RULE);
    for (int32_t i = 0; i < KEYS; i++) {
        int32_t y = keys_top(tuning) + i * KEY_HEIGHT;
        paint_label(window, x, y, INNER_WIDTH, keys[i][0], COLOR_ACCENT);
        paint_label(window, x + 13 * LETTER_WIDTH, y, INNER_WIDTH, keys[i][1], COLOR_QUIET);
    }
}

static phrase status_of(const editor *tuning) {
    const grz_hitbox *selected = selected_hitbox(tuning);
    if (*tuning->notice.text) {
        return tuning->notice;
    }
    if (selected && !tuning->armed) {
        return shape_phrase(&selected->shape);
    }
    return tuning->armed ? phrase_of("Drag to make a %s", grzi_shape_name(tuning->tool))
                         : phrase_of("B box   C circle   K capsule   P polygon");
}

static void paint_foot(const editor *tuning, const grz_canvas *window) {
    int32_t top = tuning->viewport.height;
    int32_t width = tuning->viewport.width - 2 * MARGIN;
    paint_rect(window, 0, top, tuning->viewport.width, FOOT_HEIGHT, COLOR_PANEL);
    paint_rect(window, 0, top, tuning->viewport.width, 1, COLOR_RULE);
    visible_range shown = frames_shown(tuning);
    for (int32_t i = shown.first; i < shown.end; i++) {
        bool current = i == tuning->frame;
        grz_color ink = tuning->edits.frames[i].hitbox_count ? COLOR_TEXT : COLOR_QUIET;
        fill(window, frame_rect(tuning, i), current ? COLOR_ACCENT : COLOR_RULE);
        paint_centred(window, frame_rect(tuning, i), phrase_of("%d", i).text,
                      current ? COLOR_PAGE : ink);
    }
    bool failed = *tuning->notice.text && tuning->notice_is_error;
    paint_label(window, MARGIN, top + 42, width, status_of(tuning).text,
                failed ? COLOR_ALARM : COLOR_TEXT);
    const grz_tag *tag = tag_holding(&tuning->edits.sprite, tuning->frame);
    phrase settings = phrase_of("zoom %g   snap %g   probe %g   %s", tuning->viewport.zoom,
                                tuning->grid, tuning->probe_radius, tag ? tag->name : "");
    paint_label(window, MARGIN, top + 42 + LINE_HEIGHT, width, settings.text, COLOR_QUIET);
}

static void paint_head(const editor *tuning, const grz_canvas *window) {
    phrase hits = probe_hits(tuning);
    int32_t half = tuning->viewport.width / 2 - MARGIN;
    int32_t x =
        paint_label(window, MARGIN, MARGIN, half, base_name(tuning->edits.path), COLOR_TEXT);
    x = paint_label(window, x, MARGIN, half, edit_is_unsaved(&tuning->edits) ? "*  " : "   ",
                    COLOR_TEXT);
    if (*hits.text) {
        paint_label(window, x, MARGIN, tuning->viewport.width - x,
                    phrase_of("hit %s", hits.text).text, COLOR_HIT);
    }
}

/* In the sprite's pixels, on the grid that a drag would snap to. */
static void paint_position(const editor *tuning, const grz_canvas *window) {
    const grz_canvas *viewport = &tuning->viewport;
    if (!contains((grz_rect){0, 0, viewport->width, viewport->height}, tuning->mouse)) {
        return;
    }
    grz_vec at = snapped(to_world(viewport, tuning->mouse), tuning->grid);
    phrase text = phrase_of("%.9g, %.9g", at.x + 0.0, at.y + 0.0); /* -0 + 0 is 0 */
    double width = text_width(text.text, 2) + MARGIN;
    grz_rect box = {viewport->width - width, viewport->height - ENTRY_HEIGHT, width, ENTRY_HEIGHT};
    fill(window, box, COLOR_PANEL);
    paint_centred(window, box, text.text, COLOR_POSITION);
}

static void paint_dialog(const editor *tuning, const grz_canvas *window) {
    static const char *const answers[ANSWERS] = {"S save", "D discard", "Esc cancel"};
    grz_rect dialog = dialog_rect(tuning);
    paint_rect(window, 0, 0, tuning->width, tuning->height, with_alpha(COLOR_PAGE, 170));
    fill(window, (grz_rect){dialog.x - 2, dialog.y - 2, dialog.width + 4, dialog.height + 4},
         COLOR_ACCENT);
    fill(window, dialog, COLOR_PANEL);
    dialog.height = 80;
    if (tuning->mode == RENAMING) {
        grz_rect field = {dialog.x + 20, dialog.y + 80, dialog.width - 40, 40};
        paint_centred(window, dialog, "Type its new name, then Enter", COLOR_TEXT);
        fill(window, field, COLOR_PAGE);
        paint_centred(window, field, phrase_of("%s_", tuning->typed.text).text,
                      tuning->typed_is_old ? COLOR_QUIET : COLOR_ACCENT);
        return;
    }
    paint_centred(window, dialog, "Save the changes before closing?", COLOR_TEXT);
    for (int32_t i = 0; i < ANSWERS; i++) {
        bool pointed = answer_at(tuning, tuning->mouse) == i;
        fill(window, answer_rect(tuning, i), pointed ? COLOR_ACCENT : COLOR_RULE);
        paint_centred(window, answer_rect(tuning, i), answers[i],
                      pointed ? COLOR_PAGE : COLOR_TEXT);
    }
}

void paint_editor(const editor *tuning, const grz_canvas *window) {
    paint_clear(window, COLOR_PAGE);
    hitbox_palette palette = palette_of(&tuning->edits.sprite);
    paint_viewport(tuning, window, &palette);
    paint_position(tuning, window);
    paint_head(tuning, window);
    paint_foot(tuning, window);
    paint_side(tuning, window, &palette);
    if (tuning->mode == RENAMING || tuning->mode == ASKING) {
        paint_dialog(tuning, window);
    }
}
