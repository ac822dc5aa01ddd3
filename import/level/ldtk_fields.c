/* LDtk's fields, as properties. The file has each field's value, even if that is its default. */
#include "level/ldtk.h"

#include <string.h>

int32_t grzi_ldtk_id(const ldtk_reader *r, const json_t *iid) {
    const char *const key = json_string_value(iid);
    if (key && !grzi_get(r->ids, key)) {
        grzi_spend(r->ctx, BUDGET_MEMORY, 128);
        grzi_set(r->ctx, r->ids, key, json_integer((json_int_t)json_object_size(r->ids) + 1));
    }
    return key ? (int32_t)json_integer_value(grzi_get(r->ids, key)) : 0;
}

/* A point names a cell, and the editor draws it at the cell's centre. */
static grz_property read_point(import_context *ctx, const json_t *value, ldtk_grid grid) {
    const grz_vec cell = grzi_get_point(ctx, value, "cx", "cy");
    grz_property point = property_of(GRZ_PROPERTY_POINT, 0);
    point.point = (grz_vec){grid.offset.x + (cell.x + 0.5) * grid.size,
                            grid.offset.y + (cell.y + 0.5) * grid.size};
    return point;
}

static grz_property read_item(const ldtk_reader *r, const char *name, const char *type,
                              json_t *value, ldtk_grid grid) {
    static const struct {
        const char *name, *of_array;
        grz_property_type type;
    } types[] = {{"Bool", "Array<Bool>", GRZ_PROPERTY_BOOL},
                 {"Int", "Array<Int>", GRZ_PROPERTY_INT},
                 {"Float", "Array<Float>", GRZ_PROPERTY_FLOAT},
                 {"Color", "Array<Color>", GRZ_PROPERTY_COLOR}};
    const json_t *const target = grzi_get(value, "entityIid");
    if (json_is_string(target)) {
        grz_property reference = property_of(GRZ_PROPERTY_REFERENCE, grzi_ldtk_id(r, target));
        reference.text = grzi_copy_text(r->ctx, KEPT, json_string_value(target));
        return reference;
    }
    if (grzi_get(value, "cx")) {
        return read_point(r->ctx, value, grid);
    }
    for (int32_t i = 0; i < LENGTH_OF(types); i++) {
        if (strcmp(type, types[i].name) == 0 || strcmp(type, types[i].of_array) == 0) {
            return grzi_typed_property(r->ctx, types[i].type, value, name);
        }
    }
    return grzi_property_from_json(r->ctx, KEPT, value);
}

const grz_property *grzi_ldtk_fields(const ldtk_reader *r, const json_t *owner, ldtk_grid grid) {
    import_context *const ctx = r->ctx;
    const json_t *const fields = grzi_get_list(ctx, owner, "fieldInstances");
    grz_property group = property_of(GRZ_PROPERTY_GROUP, 0);
    for (int32_t i = 0; i < length_of(fields); i++) {
        const json_t *const field = grzi_object_at(ctx, fields, i);
        const char *const name = grzi_get_text(ctx, field, "__identifier", "");
        const char *const type = grzi_get_text(ctx, field, "__type", "");
        json_t *const value = grzi_get(field, "__value");
        grz_property whole = json_is_array(value) ? property_of(GRZ_PROPERTY_LIST, 0)
                                                  : read_item(r, name, type, value, grid);
        for (size_t k = 0; k < json_array_size(value); k++) {
            grzi_set_member(ctx, &whole, "",
                            read_item(r, name, type, json_array_get(value, k), grid));
        }
        grzi_set_member(ctx, &group, name, whole);
    }
    return grzi_keep_group(ctx, group);
}

const grz_property *grzi_ldtk_with_iid(const ldtk_reader *r, const json_t *owner,
                                       const grz_property *fields) {
    json_t *const iid = grzi_get(owner, "iid");
    if (!iid || grz_property_find(fields, "iid")) {
        return fields;
    }
    grz_property group = grzi_copy_group(r->ctx, fields);
    grzi_set_member(r->ctx, &group, "iid", grzi_property_from_json(r->ctx, KEPT, iid));
    return grzi_keep_group(r->ctx, group);
}
