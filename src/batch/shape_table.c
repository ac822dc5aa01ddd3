#include "batch/shape_table.h"

#include "base/root.h"
#include "geometry/oval.h"

enum { TABLE_ALIGNMENT = 16 };

COMPILE_ASSERT(a_table_fits_its_memory,
               TABLE_ALIGNMENT + sizeof(grz_shape_table) + sizeof(grz_fixed) <=
                       GRZ_SHAPE_TABLE_BYTES(0) &&
                   sizeof(shape_entry) + sizeof(grz_fixed) <=
                       GRZ_SHAPE_TABLE_BYTES(1) - GRZ_SHAPE_TABLE_BYTES(0));

grz_status grzi_measure_reach(grz_fixed *out, const grz_shape *shape) {
    enum { ROUNDING = 3 }; /* of the root, and of the rotated corners */
    const grz_status status = grzi_shape_check_limits(shape);
    if (status != GRZ_OK) {
        return status;
    }
    const bool is_rectangle = shape->kind == GRZ_BOX || shape->kind == GRZ_MASK;
    int64_t farthest = 0;
    for (int32_t i = 0; i < shape->count; i++) {
        const vec point = shape->points[i];
        if (!in_range(point.x, MAX_EXTENT) || !in_range(point.y, MAX_EXTENT)) {
            return GRZ_ERROR_EXTENT;
        }
        /* A rectangle stores two of its corners, and this is one of the others. */
        const vec across = {point.x, shape->points[is_rectangle ? 1 - i : i].y};
        farthest = max64(farthest, max64(vec_dot(point, point), vec_dot(across, across)));
    }
    *out = (grz_fixed)fixed_sqrt(farthest, 0) + shape->radius + ROUNDING;
    return GRZ_OK;
}

/* At most the inradius of a triangle of three corners, which is its area over half its perimeter.
 * One unit less allows for an oval's rounding. */
static grz_fixed thickness_of(const vec *corners, int32_t count) {
    const vec a = vec_sub(corners[count / 3], corners[0]);
    const vec b = vec_sub(corners[2 * count / 3], corners[0]);
    const int64_t perimeter = 2 * (abs64(a.x) + abs64(a.y) + abs64(b.x) + abs64(b.y));
    return (grz_fixed)max64(vec_cross(a, b) / (perimeter + 1) - 1, 0);
}

/* At most how far (0, 0) lies inside the nearest edge, with the same allowance. */
static grz_fixed inner_radius(const vec *corners, int32_t count) {
    int64_t least = INT32_MAX;
    for (int32_t i = 0; i < count; i++) {
        const vec next = corners[(i + 1) % count];
        const vec edge = vec_sub(next, corners[i]);
        const int64_t length = (int64_t)fixed_sqrt(vec_dot(edge, edge), 0) + 1;
        least = min64(least, vec_cross(corners[i], next) / length);
    }
    return (grz_fixed)max64(least - 1, 0);
}

void grzi_make_entry(shape_entry *out, const grz_shape *shape) {
    grz_shape polygon = *shape;
    if (shape->kind == GRZ_BOX) {
        set_kind(&polygon, GRZ_POLYGON, 4, 0);
        box_corners(polygon.points, shape_box(shape));
    } else if (shape->radius > 0) {
        grzi_make_oval(&polygon, vec_sub(shape->points[shape->count - 1], shape->points[0]),
                       (vec){shape->radius, shape->radius});
    }
    out->shape = *shape;
    out->corner_count = polygon.count;
    copy_bytes(out->corners, polygon.points, sizeof out->corners);
    out->thickness = polygon.kind == GRZ_POLYGON ? thickness_of(out->corners, polygon.count) : 0;
    out->inner = polygon.kind == GRZ_POLYGON ? inner_radius(out->corners, polygon.count) : 0;
    grzi_measure_reach(&out->reach, shape);
}

size_t grz_shape_table_bytes(int32_t count) {
    const size_t each = GRZ_SHAPE_TABLE_BYTES(1) - GRZ_SHAPE_TABLE_BYTES(0);
    const bool fits = count >= 0 && (size_t)count <= (SIZE_MAX - GRZ_SHAPE_TABLE_BYTES(0)) / each;
    return fits ? GRZ_SHAPE_TABLE_BYTES(count) : 0;
}

grz_status grz_shape_table_make(const grz_shape_table **out, const grz_shape *shapes, int32_t count,
                                void *memory, size_t bytes) {
    grz_status status = out && memory ? check_buffer(shapes, count) : GRZ_ERROR_NULL;
    grz_fixed max_reach = 0;
    for (int32_t i = 0; status == GRZ_OK && i < count; i++) {
        grz_fixed reach = 0;
        status = first_error(grz_shape_check(&shapes[i]), grzi_measure_reach(&reach, &shapes[i]));
        max_reach = max32(max_reach, reach);
    }
    if (status != GRZ_OK) {
        return status;
    }
    const size_t needed = grz_shape_table_bytes(count);
    if (needed == 0 || bytes < needed) {
        return GRZ_ERROR_MEMORY;
    }
    grz_shape_table *table = align_up(memory, TABLE_ALIGNMENT);
    shape_entry *entries = (shape_entry *)(table + 1);
    grz_fixed *reaches = (grz_fixed *)(entries + count);
    for (int32_t i = 0; i < count; i++) {
        grzi_make_entry(&entries[i], &shapes[i]);
        reaches[i] = entries[i].reach;
    }
    reaches[count] = 0;
    *table = (grz_shape_table){count, max_reach, entries, reaches};
    *out = table;
    return GRZ_OK;
}
