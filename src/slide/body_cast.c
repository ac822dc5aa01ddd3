#include "slide/body_cast.h"

#include "slide/one_way.h"
#include "slide/surface.h"

typedef struct clearance_search {
    slide_scene *scene;
    vec from, by;
    bool blocked;
} clearance_search;

static void note_blockage(void *context, slide_piece *piece) {
    clearance_search *search = context;
    piece_entry entry;
    search->blocked =
        search->blocked || piece_blocks(search->scene, piece, search->from, search->by, &entry);
}

bool grzi_path_is_clear(slide_scene *scene, vec from, vec by) {
    clearance_search search = {scene, from, by, false};
    const int32_t count = vec_is_zero(by) ? 0 : stretch_count(scene, by);
    for (int32_t i = 0; i < count && !search.blocked; i++) {
        grzi_scene_pieces(scene, grzi_stretch_region(from, by, i, count), note_blockage, &search);
    }
    return !search.blocked;
}

/* Of two entries at one instant, a face comes before a curve, and then the one that opposes the
 * move more. So the order of the pieces never shows. */
static bool wins_tie(const first_entry *first, slide_piece *piece, piece_entry entry, vec from,
                     vec by) {
    if (entry.feature.kind != first->entry.feature.kind) {
        return entry.feature.kind == FEATURE_EDGE;
    }
    const unit_vec mine = grzi_entry_facet(piece, entry, from, by);
    const unit_vec theirs = grzi_entry_facet(first->piece, first->entry, first->from, first->by);
    const int64_t lead = vec_dot(theirs, first->by) - vec_dot(mine, by);
    return lead != 0 ? lead > 0 : grzi_piece_order(piece, first->piece) > 0;
}

void grzi_offer_piece(first_entry *first, slide_piece *piece, vec from, vec by) {
    piece_entry entry;
    if (!piece_blocks(first->scene, piece, from, by, &entry) ||
        (first->piece &&
         (entry.order > first->entry.order ||
          (entry.order == first->entry.order && !wins_tie(first, piece, entry, from, by))))) {
        return;
    }
    first->piece = piece;
    if (!piece->is_gathered) {
        first->kept = *piece;
        first->piece = &first->kept;
    }
    first->entry = entry;
    first->from = from;
    first->by = by;
}

void grzi_entry_surface(const first_entry *first, surface_hit *out) {
    out->facet = grzi_entry_facet(first->piece, first->entry, first->from, first->by);
    out->stop = vec_add(first->from, travel_until(first->by, first->entry.time));
    grzi_describe_surface(first->scene, first->piece, first->entry.feature, first->by, out);
}

static void offer_same_path(void *context, slide_piece *piece) {
    first_entry *first = context;
    grzi_offer_piece(first, piece, first->from, first->by);
}

/* The contact seldom falls on whole units. If none around it is free, as in a sharp wedge, go back
 * along the path in growing steps. */
static vec free_travel(const first_entry *first, unit_vec facet) {
    const vec by = first->by;
    int64_t back = 1;
    for (int64_t time = first->entry.time; is_worth_going(by, time); back *= 2) {
        vec travels[4];
        const int32_t count = grzi_whole_travels(travels, by, (int32_t)time, facet);
        for (int32_t i = 0; i < count; i++) {
            if (grzi_path_is_clear(first->scene, first->from, travels[i])) {
                return travels[i];
            }
        }
        time -= back * TIME_END / longer_side(by);
    }
    return (vec){0, 0};
}

bool grzi_cast_body(slide_scene *scene, vec from, vec by, surface_hit *out) {
    first_entry first;
    first.scene = scene;
    first.piece = NULL;
    first.from = from;
    first.by = by;
    const int32_t count = vec_is_zero(by) ? 0 : stretch_count(scene, by);
    for (int32_t i = 0; i < count; i++) {
        if (first.piece && first.entry.order < stretch_start(i, count)) {
            break;
        }
        grzi_scene_pieces(scene, grzi_stretch_region(from, by, i, count), offer_same_path, &first);
    }
    if (first.piece) {
        out->facet = grzi_entry_facet(first.piece, first.entry, from, by);
        out->stop = vec_add(from, free_travel(&first, out->facet));
        grzi_describe_surface(scene, first.piece, first.entry.feature, by, out);
    }
    return first.piece != NULL;
}
