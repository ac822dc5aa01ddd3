/* Tiled's objects: those of object layers, and those drawn on tiles as their collision shapes. */
#include "level/tiled.h"

#include <math.h>

#include "shapes/decompose.h"
#include "shapes/outline.h"

typedef struct point_list {
    grz_vec *points;
    int32_t count;
} point_list;

static void add_point(import_context *ctx, point_list *list, grz_vec point) {
    if (list->count == MAX_OUTLINE) {
        grzi_fail(ctx, GRZ_ERROR_LIMIT, "the outline is past the limit of %d corners", MAX_OUTLINE);
    }
    grzi_spend(ctx, BUDGET_STEPS, 16);
    *APPEND(ctx, SCRATCH, list->points, list->count) = point;
}

/* A list of {x, y} in JSON, and "x,y x,y" in XML. */
static point_list read_points(import_context *ctx, const json_t *object, const char *key) {
    const char *const text = json_string_value(grzi_get(object, key));
    const json_t *const items = text ? NULL : grzi_get_list(ctx, object, key);
    point_list list = {0};
    for (int32_t i = 0; i < length_of(items); i++) {
        add_point(ctx, &list, grzi_get_point(ctx, grzi_object_at(ctx, items, i), "x", "y"));
    }
    for (span rest = grzi_trim(grzi_span(text ? text : "")); rest.start < rest.end;
         rest = grzi_trim(rest)) {
        const span pair = grzi_take_until(&rest, ' ');
        span y = pair;
        grz_vec point;
        if (!grzi_parse_number(grzi_take_until(&y, ','), &point.x) ||
            !grzi_parse_number(y, &point.y)) {
            grzi_fail(ctx, GRZ_ERROR_FORMAT, "the point \"%.*s\" is not two numbers such as 1.5,2",
                      span_quoted(pair), pair.start);
        }
        add_point(ctx, &list, point);
    }
    return list;
}

/* An object rotates about its position. */
static affine object_transform(import_context *ctx, const json_t *object, affine outer) {
    const grz_vec at = grzi_get_point(ctx, object, "x", "y");
    const affine rotation = grzi_rotation(grzi_get_number(ctx, object, "rotation", 0));
    return grzi_compose(grzi_compose(rotation, translation(at.x, at.y)), outer);
}

static void add_outline(import_context *ctx, shape_list *list, const json_t *object,
                        affine transform) {
    const grz_vec size = grzi_get_point(ctx, object, "width", "height");
    const bool closed = grzi_get(object, "polygon");
    const int32_t before = list->count;
    if (grzi_get(object, "text")) {
        return;
    }
    if (closed || grzi_get(object, "polyline")) {
        const point_list outline = read_points(ctx, object, closed ? "polygon" : "polyline");
        if (closed) {
            grzi_add_polygon(ctx, list, outline.points, outline.count, transform);
        } else {
            grzi_add_polyline(ctx, list, outline.points, outline.count, transform);
        }
        grzi_release(ctx, outline.points);
    } else if (grzi_get_flag(ctx, object, "point", false) || (size.x == 0 && size.y == 0)) {
        grzi_add_polyline(ctx, list, &(grz_vec){0, 0}, 1, transform);
    } else if (size.x == 0 || size.y == 0) {
        grzi_add_polyline(ctx, list, (const grz_vec[]){{0, 0}, size}, 2, transform);
    } else if (grzi_get_flag(ctx, object, "ellipse", false)) {
        grzi_add_ellipse(ctx, list, size, transform);
    } else if (grzi_get_flag(ctx, object, "capsule", false)) {
        grzi_add_capsule(ctx, list, size, transform);
    } else {
        grzi_add_box(ctx, list, size, transform);
    }
    if (list->count == before) {
        grzi_warn(ctx, "its outline has no area, so it has no shape");
    }
}

/* A tile of a collection has its own size: that of its image, or of a part of it. */
static grz_vec size_of_tile(const tiled_reader *r, found_tile found) {
    import_context *const ctx = r->ctx;
    const json_t *const json = found.tile ? found.tile->json : NULL;
    const grz_vec choices[] = {grzi_get_point(ctx, json, "width", "height"),
                               grzi_get_point(ctx, json, "imagewidth", "imageheight"),
                               found.set ? found.set->tile : r->grid};
    for (int32_t i = 0; i < LENGTH_OF(choices); i++) {
        if (choices[i].x >= 1 && choices[i].y >= 1) {
            return choices[i];
        }
    }
    return r->grid;
}

/* From a tile's own pixels to a rectangle that it is drawn in, flipped and offset. */
static affine tile_transform(const tileset *set, uint32_t code, grz_vec size, grz_vec drawn_size) {
    const affine flip = grzi_flip_transform(code, &size);
    grz_vec scale = {drawn_size.x / size.x, drawn_size.y / size.y};
    if (set->keeps_aspect) {
        scale.x = scale.y = fmin(scale.x, scale.y);
    }
    const affine centre =
        translation((drawn_size.x - size.x * scale.x) / 2 + set->offset.x * scale.x,
                    (drawn_size.y - size.y * scale.y) / 2 + set->offset.y * scale.y);
    return grzi_compose(grzi_compose(flip, scaling(scale.x, scale.y)), centre);
}

/* Each shape drawn on a tile is a part. A point marks a spot, and blocks nothing. */
static void read_parts(tiled_reader *r, found_tile found, affine transform, tile_info *info) {
    import_context *const ctx = r->ctx;
    const location before = ctx->at;
    const json_t *const group = grzi_get(found.tile ? found.tile->json : NULL, "objectgroup");
    const json_t *const objects = grzi_get(group, "objects");
    grzi_at_file(ctx, found.set->file);
    grzi_spend(ctx, BUDGET_STEPS, 64 * (int64_t)length_of(objects));
    for (int32_t i = 0; i < length_of(objects); i++) {
        json_t *object = grzi_object_at(ctx, objects, i);
        grzi_tiled_at(ctx, object, "collision shape");
        object = grzi_tiled_instance(r, object, &(tileset_list){0});
        tile_part part = {.matches = grzi_tiled_traits_of(r, object, true).matches};
        add_outline(ctx, &part.shapes, object, object_transform(ctx, object, transform));
        if (part.shapes.count > 0 && part.shapes.shapes[0].kind != GRZ_POINT) {
            *APPEND(ctx, SCRATCH, info->parts, info->part_count) = part;
        }
    }
    ctx->at = before;
}

static tiled_traits traits_of_tile(found_tile found) {
    return found.tile ? found.tile->traits : found.set->traits;
}

/* The cells of which a large tile covers at least half each way, and its own. */
static cell_range cover_of(grz_vec grid, grz_vec size, grz_vec offset) {
    if (size.x <= grid.x && size.y <= grid.y) {
        return (cell_range){0};
    }
    const double limit = 2 * GRZ_MAX_EXTENT;
    const double sides[] = {
        ceil(offset.x / grid.x - 0.5), ceil((offset.y + grid.y - size.y) / grid.y - 0.5),
        floor((offset.x + size.x) / grid.x + 0.5), floor((offset.y + grid.y) / grid.y + 0.5)};
    int32_t cells[LENGTH_OF(sides)];
    for (int32_t i = 0; i < LENGTH_OF(sides); i++) {
        cells[i] = (int32_t)fmax(-limit, fmin(sides[i], limit));
    }
    return (cell_range){min_int(cells[0], 0), min_int(cells[1], 0), max_int(cells[2], 1),
                        max_int(cells[3], 1)};
}

/* A tile that is not the size of the grid stands on the bottom-left corner of its cell. */
void grzi_tiled_describe(void *reader, uint32_t code, tile_info *info) {
    tiled_reader *const r = reader;
    const found_tile found = grzi_tiled_find(r, r->tilesets, code);
    grzi_match_number(&r->all->rules, &info->matches, info->legend.id);
    if (found.set) {
        const grz_vec size = size_of_tile(r, found);
        const grz_vec flipped = code & CODE_FLIP_DIAGONAL ? (grz_vec){size.y, size.x} : size;
        const grz_vec drawn_size = found.set->fills_grid ? r->grid : flipped;
        info->legend.tileset = found.set->name;
        info->legend.index = found.index;
        info->legend.name = found.tile ? found.tile->class_name : "";
        info->legend.properties = traits_of_tile(found).properties;
        info->matches = grzi_join_matches(info->matches, traits_of_tile(found).matches);
        info->cover = cover_of(r->grid, drawn_size, found.set->offset);
        read_parts(r, found,
                   grzi_compose(tile_transform(found.set, code, size, drawn_size),
                                translation(0, r->grid.y - drawn_size.y)),
                   info);
    }
}

/* An object is of one kind, so what its tile's shapes are called counts only if they agree. */
static matches matches_with_parts(const tiled_reader *r, const tile_info *info) {
    matches all = info->matches;
    for (int32_t i = 0; i < info->part_count; i++) {
        const matches part = grzi_override_matches(info->matches, info->parts[i].matches);
        if (i > 0 && grzi_matched_kind(&r->all->rules, part, false) !=
                         grzi_matched_kind(&r->all->rules, all, false)) {
            grzi_warn(r->ctx, "its tile's shapes are of several kinds, and an object has one, so "
                              "their classes and properties are passed over");
            return info->matches;
        }
        all = part;
    }
    return all;
}

/* An object's properties replace its tile's, and those the defaults of its class. The class of its
 * tile still counts for what it is, unless a property denies that. */
static matches inherit_from_tile(tiled_reader *r, grz_object *out, const json_t *object,
                                 found_tile found) {
    const tiled_tile none = {.class_name = ""};
    const tiled_tile *const tile = found.tile ? found.tile : &none;
    out->class_name = *out->class_name ? out->class_name : tile->class_name;
    const grz_property *const own = grzi_tiled_own_properties(r, object);
    const tiled_traits traits =
        grzi_tiled_traits(r, out->class_name, grzi_inherit_properties(r->ctx, own, tile->own));
    out->properties =
        grzi_inherit_properties(r->ctx, traits.properties, found.set->traits.properties);

    matches of_tile = found.set->traits.matches;
    grzi_match_name(&r->all->rules, &of_tile, tile->class_name);
    return grzi_override_matches(grzi_match_properties(&r->all->rules, own),
                                 grzi_override_matches(traits.matches, of_tile));
}

/* A tile object has its tile's class and shapes; or, if the tile has no shapes, its rectangle. */
static void read_tile_object(tiled_reader *r, object_builder *out, const json_t *object,
                             tileset_list sets, affine transform) {
    static const tileset no_tileset = {.name = "", .file = "", .anchor = {0, 1}};
    import_context *const ctx = r->ctx;
    const uint32_t code =
        (uint32_t)grzi_as_integer(ctx, grzi_get(object, "gid"), "gid", 0, UINT32_MAX);
    found_tile found = grzi_tiled_find(r, sets, code);
    found.set = found.set ? found.set : &no_tileset;
    const grz_vec size = size_of_tile(r, found);
    grz_vec drawn_size = grzi_get_point(ctx, object, "width", "height");
    drawn_size = drawn_size.x > 0 && drawn_size.y > 0 ? drawn_size : size;
    const affine anchored =
        translation(-drawn_size.x * found.set->anchor.x, -drawn_size.y * found.set->anchor.y);
    transform = grzi_compose(tile_transform(found.set, code, size, drawn_size),
                             grzi_compose(anchored, transform));

    tile_info info = {.matches = inherit_from_tile(r, &out->object, object, found)};
    out->of_solid_tile = traits_of_tile(found).matches.signs[SIGN_SOLID] != NULL;
    read_parts(r, found, transform, &info);
    out->matches = matches_with_parts(r, &info);
    for (int32_t i = 0; i < info.part_count; i++) {
        for (int32_t k = 0; k < info.parts[i].shapes.count; k++) {
            grzi_add_shape(ctx, &out->shapes, &info.parts[i].shapes.shapes[k]);
        }
        grzi_drop_shapes(ctx, &info.parts[i].shapes);
    }
    if (info.part_count == 0) {
        grzi_add_box(ctx, &out->shapes, size, transform);
    }
}

static const grz_polyline *read_polyline(import_context *ctx, const json_t *object,
                                         affine transform) {
    const bool closed = grzi_get(object, "polygon");
    const point_list list = read_points(ctx, object, closed ? "polygon" : "polyline");
    if (list.count == 0) {
        return NULL;
    }
    for (int32_t i = 0; i < list.count; i++) {
        list.points[i] = grzi_transform_point(ctx, transform, list.points[i]);
    }
    grz_polyline *const line = grzi_allocate(ctx, KEPT, 1, sizeof *line);
    *line = (grz_polyline){grzi_keep(ctx, list.points), list.count, closed};
    return line;
}

static void read_outline_object(tiled_reader *r, object_builder *out, const json_t *object,
                                affine transform) {
    const tiled_traits traits = grzi_tiled_traits_of(r, object, true);
    out->is_outline = true;
    out->matches = traits.matches;
    out->object.properties = traits.properties;
    out->object.polyline = read_polyline(r->ctx, object, transform);
    add_outline(r->ctx, &out->shapes, object, transform);
}

/* Nothing else depends on an id, so one that is no number is no reason to refuse the map. */
static int32_t read_id(const json_t *object) {
    double id = 0;
    const bool valid = grzi_to_bounded_number(grzi_get(object, "id"), &id);
    return valid && id > 0 && id <= INT32_MAX ? (int32_t)id : 0;
}

void grzi_tiled_objects(tiled_reader *r, const json_t *layer, grz_vec offset, layer_traits about) {
    import_context *const ctx = r->ctx;
    const json_t *const objects = grzi_get_list(ctx, layer, "objects");
    grzi_add_object_layer(r->all, r->level, about);
    for (int32_t i = 0; i < length_of(objects); i++) {
        tileset_list sets = r->tilesets;
        json_t *object = grzi_object_at(ctx, objects, i);
        grzi_tiled_at(ctx, object, "object");
        object = grzi_tiled_instance(r, object, &sets);

        const affine transform = object_transform(ctx, object, translation(offset.x, offset.y));
        object_builder *const out = grzi_add_object(r->all, r->level, transform.offset);
        out->object.id = read_id(object);
        out->object.name = grzi_copy_text(ctx, KEPT, grzi_get_text(ctx, object, "name", ""));
        out->object.class_name = grzi_copy_text(ctx, KEPT, grzi_tiled_class(r, object, true));
        if (grzi_get_number(ctx, object, "gid", 0) != 0) {
            read_tile_object(r, out, object, sets, transform);
        } else {
            read_outline_object(r, out, object, transform);
        }
        out->object.properties =
            grzi_inherit_properties(ctx, out->object.properties, about.properties);
    }
}
