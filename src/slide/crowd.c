#include "slide/crowd.h"

#include "mask/bits.h"
#include "slide/touch.h"

static const aabb whole_plane = {{-FIXED_HUGE / 2, -FIXED_HUGE / 2},
                                 {FIXED_HUGE / 2, FIXED_HUGE / 2}};

static bool is_map_in_place(const obstacle_view *obstacle) {
    return obstacle->tiles.map && !obstacle_moves(obstacle) &&
           vec_equal(obstacle->now.at, obstacle->pivot);
}

static bool can_block(const obstacle_view *obstacle) {
    return !obstacle->trigger || !vec_is_zero(obstacle->one_way);
}

static void ignore_child(void *context, const grz_shape *shape, const child_tag *tag) {
    (void)context, (void)shape, (void)tag;
}

typedef struct crowd_survey {
    crowd_block *crowd;
    grz_status status;
} crowd_survey;

static void survey_obstacle(void *context, const obstacle_view *obstacle) {
    crowd_survey *survey = context;
    crowd_block *crowd = survey->crowd;
    /* Looking anywhere at all checks a polyline's points, and a shape's place. */
    const child_search nowhere = {
        {whole_plane.min, whole_plane.min}, 0, MOMENT_NOW, ignore_child, NULL};
    survey->status = first_error(survey->status, grzi_obstacle_children(obstacle, &nowhere));
    if (crowd->main_map < 0 && is_map_in_place(obstacle) && !obstacle->trigger &&
        vec_is_zero(obstacle->one_way)) {
        crowd->main_map = obstacle->index;
        grzi_move_setup(&crowd->setup, obstacle->tiles.map, NULL);
        grzi_early_out_open(&crowd->map, &crowd->setup.view);
    }
}

grz_status grzi_crowd_open(crowd_block *crowd, const slide_scene *scene, grz_batch_kind kind,
                           grz_fixed footing) {
    crowd->kind = kind;
    crowd->margin = rules_have_up(&scene->rules) ? footing : 0;
    crowd->main_map = -1;
    crowd_survey survey = {crowd, GRZ_OK};
    const grz_status status =
        scene->source.find(scene->source.data, whole_plane, survey_obstacle, &survey);
    if (crowd->main_map >= 0) {
        grzi_whole_tiles_open(&crowd->tiles, &crowd->map, crowd->setup.view.map,
                              scene->rules.max_push == 0);
        cut_tiles_open(&crowd->cuts, &crowd->tiles, &crowd->setup.view);
    }
    return first_error(status, survey.status);
}

/* Fills in the bounds and the ends. A body that is dead, bad or of no size is left pending, and
 * gets a width that the early-out does not pass. */
ALWAYS_INLINE void measure_crowd(crowd_block *RESTRICT crowd, bool circles) {
    const item_block *items = &crowd->items;
    const grz_fixed margin = crowd->margin;
    const int32_t padded = round_up(crowd->count, MAX_LANES);
    for (int32_t first = 0; first < padded; first += MAX_LANES) {
        for (int32_t i = first; i < first + MAX_LANES; i++) {
            const grz_fixed pad = margin + (circles ? items->width[i] : 0);
            const bool usual =
                (items->width[i] > 0) & (items->height[i] > 0) & (crowd->moves.layers[i] != 0);
            crowd->left[i] = items->x[i] - pad;
            crowd->top[i] = items->y[i] - pad;
            crowd->width[i] = usual ? 2 * pad + (circles ? 0 : items->width[i]) : -1;
            crowd->height[i] = 2 * pad + (circles ? 0 : items->height[i]);
            crowd->end_x[i] = items->x[i] + crowd->moves.x[i];
            crowd->end_y[i] = items->y[i] + crowd->moves.y[i];
        }
    }
}

static aabb crowd_path(const crowd_block *crowd, int32_t i) {
    const vec corner = {crowd->left[i], crowd->top[i]};
    return aabb_swept((aabb){corner, vec_add(corner, (vec){crowd->width[i], crowd->height[i]})},
                      (vec){crowd->moves.x[i], crowd->moves.y[i]});
}

static void mark_near_box(crowd_block *crowd, aabb box) {
    for (int32_t i = 0; i < crowd->count; i++) {
        crowd->pending[i / 32] |= (uint32_t)aabb_touch(crowd_path(crowd, i), box) << i % 32;
    }
}

static void mark_near_child(void *context, const grz_shape *shape, const child_tag *tag) {
    (void)tag;
    mark_near_box(context, shape_bounds(shape));
}

/* Leaves pending the bodies that an obstacle other than the main map may have to do with. */
static void mark_near_obstacle(void *context, const obstacle_view *obstacle) {
    crowd_block *crowd = context;
    if (obstacle->index == crowd->main_map || !can_block(obstacle)) {
        return;
    }
    move_setup setup;
    if (is_map_in_place(obstacle) && grzi_move_setup(&setup, obstacle->tiles.map, NULL) == GRZ_OK) {
        early_out_map map;
        grzi_early_out_open(&map, &setup.view);
        grzi_early_out(&map, &setup, &crowd->boxes);
        for (int32_t word = 0; 32 * word < crowd->count; word++) {
            crowd->pending[word] |= crowd->boxes.pending[word];
        }
    } else if (obstacle->polyline && !obstacle_moves(obstacle)) {
        const child_search all = {whole_plane, 0, MOMENT_NOW, mark_near_child, crowd};
        grzi_obstacle_children(obstacle, &all);
    } else {
        mark_near_box(crowd, grzi_obstacle_reach(obstacle));
    }
}

static bool is_usual_item(const crowd_block *crowd, int32_t i) {
    return crowd->width[i] > 0 &&
           longer_side((vec){crowd->moves.x[i], crowd->moves.y[i]}) <= MAX_EXTENT &&
           longer_side((vec){crowd->end_x[i], crowd->end_y[i]}) <= MAX_POSITION;
}

/* The early-out for what the vectors cannot judge: a body that is larger than a tile, or a map of
 * chunks. */
static bool is_in_the_open(const tile_view *view, aabb path) {
    enum { MOST_CELLS = 64 };
    if (!aabb_contains(view->bounds, path)) {
        return view->map->open && !aabb_touch(view->bounds, path);
    }
    const vec first = cell_at(view, path.min);
    const vec last = cell_at(view, vec_sub(path.max, (vec){1, 1}));
    bool open = (int64_t)(last.x - first.x + 1) * (last.y - first.y + 1) <= MOST_CELLS;
    cell_block block = {NULL, {0, 0}, {-1, -1}};
    for (vec cell = first; open && cell.y <= last.y; cell.y++) {
        for (cell.x = first.x; open && cell.x <= last.x; cell.x++) {
            if (!aabb_contains((aabb){block.first, block.last}, (aabb){cell, cell})) {
                block = block_at(view, cell);
            }
            open = value_kind(view->map, block_value(view, &block, cell)) == GRZ_TILE_EMPTY;
        }
    }
    return open;
}

/* Makes a circle's bounds hold all that the engine would look at. A push is shorter than the radius
 * on each axis, and a slide goes less than its move's length aside. */
static void widen_bounds(crowd_block *crowd, int32_t i, const tile_slide *slide) {
    const grz_fixed reach = slide->radius + longer_side(slide->move) + 8 * SEAM_LIP;
    crowd->left[i] -= reach;
    crowd->top[i] -= reach;
    crowd->width[i] += 2 * reach;
    crowd->height[i] += 2 * reach;
}

/* With a nudge, a body that hits something is left to the engine. */
static bool finish_on_tiles(crowd_block *crowd, int32_t i, bool nudges) {
    const item_block *items = &crowd->items;
    const bool circle = crowd->kind == GRZ_CIRCLES;
    const vec at = {items->x[i], items->y[i]};
    const vec size = circle ? (vec){0, 0} : (vec){items->width[i], items->height[i]};
    tile_slide slide = {{at, vec_add(at, size)},
                        circle ? items->width[i] : 0,
                        {crowd->moves.x[i], crowd->moves.y[i]},
                        false,
                        false};
    const tile_slide wanted = slide;
    if (!grzi_slide_on_whole_tiles(&crowd->tiles, &slide)) {
        slide = wanted; /* it may have been pushed out on the way */
        if (!circle || !grzi_slide_on_cut_tiles(&crowd->cuts, &slide)) {
            return false;
        }
    }
    if (nudges && slide.hit) {
        return false;
    }
    if (slide.strayed) {
        widen_bounds(crowd, i, &slide);
    }
    crowd->end_x[i] = slide.core.min.x;
    crowd->end_y[i] = slide.core.min.y;
    crowd->outcomes[i] = slide.hit ? GRZ_ON_WALL : 0;
    return true;
}

void grzi_crowd_early_out(crowd_block *crowd, const slide_scene *scene) {
    if (crowd->kind == GRZ_CIRCLES) {
        measure_crowd(crowd, true);
    } else {
        measure_crowd(crowd, false);
    }
    fill_bytes(crowd->outcomes, 0, sizeof crowd->outcomes);
    body_block *boxes = &crowd->boxes;
    boxes->x = crowd->left;
    boxes->y = crowd->top;
    boxes->width = crowd->width;
    boxes->height = crowd->height;
    boxes->dx = crowd->moves.x;
    boxes->dy = crowd->moves.y;
    boxes->count = crowd->count;

    const bool mapped = crowd->main_map >= 0;
    if (mapped) {
        grzi_early_out(&crowd->map, &crowd->setup, boxes);
    }
    const bool nudges = scene->rules.nudge > 0;
    const bool by_tiles = mapped && crowd->map.cells && !rules_have_up(&scene->rules);
    for (int32_t word = 0; 32 * word < crowd->count; word++) {
        crowd->pending[word] = mapped ? boxes->pending[word] : UINT32_MAX;
        uint32_t left = crowd->pending[word] & low_bits(crowd->count - 32 * word);
        for (; left; left &= left - 1) {
            const int32_t bit = lowest_bit(left);
            const int32_t i = 32 * word + bit;
            const bool done = is_usual_item(crowd, i) &&
                              (!mapped || (by_tiles && finish_on_tiles(crowd, i, nudges)) ||
                               is_in_the_open(&crowd->setup.view, crowd_path(crowd, i)));
            crowd->pending[word] ^= (uint32_t)done << bit;
        }
    }
    /* Only now is it known where the tiles take each body. */
    scene->source.find(scene->source.data, whole_plane, mark_near_obstacle, crowd);
}
