/* Tiled's objects: those of object layers, and those drawn on tiles as their collision shapes. */
#include "level/tiled.h"

#include <math.h>

#include "shapes/decompose.h"
#include "shapes/outline.h"

typedef struct point_list {
    grz_vec *points;
    int32_t count;
} point_list;

static void add_point(job *j, point_list *list, grz_vec point) {
    if (list->count == MAX_OUTLINE) {
        grzi_fail(j, GRZ_ERROR_LIMIT, "the outline is past the limit of %d corners", MAX_OUTLINE);
    }
    grzi_spend(j, BUDGET_STEPS, 16);
    *APPEND(j, SCRATCH, list->points, list->count) = point;
}

/* A list of {x, y} in JSON, and "x,y x,y" in XML. */
static point_list read_points(job *j, const json_t *object, const char *key) {
    const char *const text = json_string_value(grzi_get(object, key));
    const json_t *const items = text ? NULL : grzi_get_list(j, object, key);
    point_list list = {0};
    for (int32_t i = 0; i < length_of(items); i++) {
        add_point(j, &list, grzi_get_point(j, grzi_object_at(j, items, i), "x", "y"));
    }
    for (span rest = grzi_trim(grzi_span(text ? text : "")); rest.start < rest.end;
         rest = grzi_trim(rest)) {
        const span pair = grzi_take_until(&rest, ' ');
        span y = pair;
        grz_vec point;
        if (!grzi_parse_number(grzi_take_until(&y, ','), &point.x) ||
            !grzi_parse_number(y, &point.y)) {
            grzi_fail(j, GRZ_ERROR_FORMAT, "the point \"%.*s\" is not two numbers such as 1.5,2",
                      span_quoted(pair), pair.start);
        }
        add_point(j, &list, point);
    }
    return list;
}

/* An object turns about its position. */
static affine placing(job *j, const json_t *object, affine outer) {
    const grz_vec at = grzi_get_point(j, object, "x", "y");
    const affine turn = grzi_rotation(grzi_get_number(j, object, "rotation", 0));
    return grzi_compose(grzi_compose(turn, translation(at.x, at.y)), outer);
}

static void add_outline(job *j, shape_list *list, const json_t *object, affine transform) {
    const grz_vec size = grzi_get_point(j, object, "width", "height");
    const bool closed = grzi_get(object, "polygon");
    const int32_t before = list->count;
    if (grzi_get(object, "text")) {
        return;
    }
    if (closed || grzi_get(object, "polyline")) {
        const point_list outline = read_points(j, object, closed ? "polygon" : "polyline");
        (closed ? grzi_add_polygon : grzi_add_polyline)(j, list, outline.points, outline.count,
                                                        transform);
        grzi_release(j, outline.points);
    } else if (grzi_get_flag(j, object, "point", false) || (size.x == 0 && size.y == 0)) {
        grzi_add_polyline(j, list, &(grz_vec){0, 0}, 1, transform);
    } else if (size.x == 0 || size.y == 0) {
        grzi_add_polyline(j, list, (const grz_vec[]){{0, 0}, size}, 2, transform);
    } else if (grzi_get_flag(j, object, "ellipse", false)) {
        grzi_add_ellipse(j, list, size, transform);
    } else if (grzi_get_flag(j, object, "capsule", false)) {
        grzi_add_capsule(j, list, size, transform);
    } else {
        grzi_add_box(j, list, size, transform);
    }
    if (list->count == before) {
        grzi_warn(j, "its outline has no area, so it has no shape");
    }
}

/* A tile of a collection has its own size: that of its image, or of a part of it. */
static grz_vec size_of_tile(const tiled_reader *r, found_tile found) {
    job *const j = r->job;
    const json_t *const json = found.tile ? found.tile->json : NULL;
    const grz_vec choices[] = {grzi_get_point(j, json, "width", "height"),
                               grzi_get_point(j, json, "imagewidth", "imageheight"),
                               found.set ? found.set->tile : r->level->tile};
    for (int32_t i = 0; i < LENGTH_OF(choices); i++) {
        if (choices[i].x >= 1 && choices[i].y >= 1) {
            return choices[i];
        }
    }
    return r->level->tile;
}

/* From a tile's own pixels to a rectangle that it is drawn in, flipped and offset. */
static affine fitting(const tileset *set, uint32_t code, grz_vec size, grz_vec room) {
    const affine flip = grzi_flipping(code, &size);
    grz_vec scale = {room.x / size.x, room.y / size.y};
    if (set->keeps_aspect) {
        scale.x = scale.y = fmin(scale.x, scale.y);
    }
    const affine centre = translation((room.x - size.x * scale.x) / 2 + set->offset.x * scale.x,
                                      (room.y - size.y * scale.y) / 2 + set->offset.y * scale.y);
    return grzi_compose(grzi_compose(flip, scaling(scale.x, scale.y)), centre);
}

/* Each shape drawn on a tile is a part. A point marks a spot, and blocks nothing. */
static void read_parts(tiled_reader *r, found_tile found, affine transform, tile_facts *facts) {
    job *const j = r->job;
    const whereabouts before = j->at;
    const json_t *const group = grzi_get(found.tile ? found.tile->json : NULL, "objectgroup");
    const json_t *const objects = grzi_get(group, "objects");
    grzi_at_file(j, found.set->file);
    grzi_spend(j, BUDGET_STEPS, 64 * (int64_t)length_of(objects));
    for (int32_t i = 0; i < length_of(objects); i++) {
        json_t *object = grzi_object_at(j, objects, i);
        grzi_tiled_at(j, object, "collision shape");
        object = grzi_tiled_instance(r, object, &(tileset_list){0});
        tile_part part = {0};
        grzi_tiled_claim(r, object, true, &part.claims);
        add_outline(j, &part.shapes, object, placing(j, object, transform));
        if (part.shapes.count > 0 && part.shapes.shapes[0].kind != GRZ_POINT) {
            *APPEND(j, SCRATCH, facts->parts, facts->part_count) = part;
        }
    }
    j->at = before;
}

static void name_tile(found_tile found, tile_facts *facts) {
    facts->legend.tileset = found.set->name;
    facts->legend.index = found.index;
    facts->legend.name = found.tile ? found.tile->class_name : "";
    facts->claims = grzi_join_claims(facts->claims, found.set->claims);
    facts->claims =
        found.tile ? grzi_join_claims(facts->claims, found.tile->claims) : facts->claims;
}

/* A tile that is not the size of the grid stands on the bottom-left corner of its cell. */
void grzi_tiled_describe(void *reader, uint32_t code, tile_facts *facts) {
    tiled_reader *const r = reader;
    const found_tile found = grzi_tiled_find(r, r->tilesets, code);
    grzi_claim_number(&r->all->rules, &facts->claims, facts->legend.id);
    if (found.set) {
        const grz_vec size = size_of_tile(r, found);
        const grz_vec flipped = code & CODE_FLIP_DIAGONAL ? (grz_vec){size.y, size.x} : size;
        const grz_vec room = found.set->fills_grid ? r->level->tile : flipped;
        name_tile(found, facts);
        read_parts(r, found,
                   grzi_compose(fitting(found.set, code, size, room),
                                translation(0, r->level->tile.y - room.y)),
                   facts);
    }
}

/* An object is of one kind, so what its tile's shapes are called counts only if they agree. */
static claims claims_with_parts(const tiled_reader *r, const tile_facts *facts) {
    claims all = facts->claims;
    for (int32_t i = 0; i < facts->part_count; i++) {
        const claims part = grzi_join_claims(facts->claims, facts->parts[i].claims);
        if (i > 0 && grzi_kind_claimed(&r->all->rules, part, false) !=
                         grzi_kind_claimed(&r->all->rules, all, false)) {
            grzi_warn(r->job, "its tile's shapes are of several kinds, and an object has one, so "
                              "their classes and properties are passed over");
            return facts->claims;
        }
        all = part;
    }
    return all;
}

/* A tile object has its tile's class and shapes; or, if the tile has no shapes, its rectangle. */
static void read_tile_object(tiled_reader *r, object_draft *out, const json_t *object,
                             tileset_list sets, affine transform) {
    static const tileset plain = {.name = "", .file = "", .anchor = {0, 1}};
    job *const j = r->job;
    const uint32_t code = (uint32_t)grzi_as_whole(j, grzi_get(object, "gid"), "gid", 0, UINT32_MAX);
    found_tile found = grzi_tiled_find(r, sets, code);
    found.set = found.set ? found.set : &plain;
    const grz_vec size = size_of_tile(r, found);
    grz_vec room = grzi_get_point(j, object, "width", "height");
    room = room.x > 0 && room.y > 0 ? room : size;
    const affine anchored =
        translation(-room.x * found.set->anchor.x, -room.y * found.set->anchor.y);
    transform =
        grzi_compose(fitting(found.set, code, size, room), grzi_compose(anchored, transform));

    tile_facts facts = {.claims = out->claims};
    name_tile(found, &facts);
    read_parts(r, found, transform, &facts);
    out->claims = claims_with_parts(r, &facts);
    out->object.class_name = *out->object.class_name ? out->object.class_name : facts.legend.name;
    for (int32_t i = 0; i < facts.part_count; i++) {
        for (int32_t k = 0; k < facts.parts[i].shapes.count; k++) {
            grzi_add_shape(j, &out->shapes, &facts.parts[i].shapes.shapes[k]);
        }
        grzi_drop_shapes(j, &facts.parts[i].shapes);
    }
    if (facts.part_count == 0) {
        grzi_add_box(j, &out->shapes, size, transform);
    }
}

void grzi_tiled_objects(tiled_reader *r, const json_t *layer, grz_vec offset, claims layer_claims) {
    job *const j = r->job;
    const json_t *const objects = grzi_get_list(j, layer, "objects");
    const char *const layer_name = grzi_copy_text(j, KEPT, grzi_get_text(j, layer, "name", ""));
    for (int32_t i = 0; i < length_of(objects); i++) {
        tileset_list sets = r->tilesets;
        json_t *object = grzi_object_at(j, objects, i);
        grzi_tiled_at(j, object, "object");
        object = grzi_tiled_instance(r, object, &sets);

        const affine transform = placing(j, object, translation(offset.x, offset.y));
        object_draft *const out = grzi_add_object(r->all, r->level, transform.offset);
        out->layer_claims = layer_claims;
        out->object.layer = layer_name;
        out->object.name = grzi_copy_text(j, KEPT, grzi_get_text(j, object, "name", ""));
        out->object.class_name =
            grzi_copy_text(j, KEPT, grzi_tiled_claim(r, object, true, &out->claims));
        if (grzi_get_number(j, object, "gid", 0) != 0) {
            read_tile_object(r, out, object, sets, transform);
        } else {
            add_outline(j, &out->shapes, object, transform);
        }
    }
}
