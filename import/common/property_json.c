#include "common/property_json.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The value of an object's only key, if that is this one. */
static json_t *wrapped(const json_t *value, const char *key) {
    return json_object_size(value) == 1 ? json_object_get(value, key) : NULL;
}

static bool read_color(const char *text, double *out) {
    const size_t digits = text && *text == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if ((digits != 6 && digits != 8) || text[1 + digits]) {
        return false;
    }
    const unsigned long color = strtoul(text + 1, NULL, 16);
    *out = (double)(digits == 6 ? color << 8 | 0xff : color);
    return true;
}

static bool read_point(const json_t *pair, grz_vec *out) {
    const json_t *const x = json_array_get(pair, 0);
    const json_t *const y = json_array_get(pair, 1);
    if (length_of(pair) != 2 || !json_is_number(x) || !json_is_number(y)) {
        return false;
    }
    *out = (grz_vec){json_number_value(x), json_number_value(y)};
    return true;
}

/* The id that a reference spells, or 0 if it is some other word. */
static double id_in(const char *reference) {
    int64_t id = 0;
    return grzi_parse_integer(grzi_span(reference), &id) && id > 0 && id <= INT32_MAX ? (double)id
                                                                                      : 0;
}

static grz_property read_value(import_context *ctx, lifetime life, json_t *value, int32_t depth);

static grz_property read_members(import_context *ctx, lifetime life, json_t *holder,
                                 int32_t depth) {
    const bool is_list = json_is_array(holder);
    grz_property out = property_of(is_list ? GRZ_PROPERTY_LIST : GRZ_PROPERTY_GROUP, 0);
    out.member_count = is_list ? length_of(holder) : (int32_t)json_object_size(holder);
    grz_property *member = grzi_allocate(ctx, life, out.member_count, sizeof *member);
    out.members = member;
    for (int32_t i = 0; i < length_of(holder); i++) {
        *member++ = read_value(ctx, life, json_array_get(holder, (size_t)i), depth + 1);
    }
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(holder, name, value) {
        *member = read_value(ctx, life, value, depth + 1);
        member++->name = grzi_copy_text(ctx, life, name);
    }
    return out;
}

static grz_property read_value(import_context *ctx, lifetime life, json_t *value, int32_t depth) {
    const char *const reference = json_string_value(wrapped(value, "$reference"));
    json_t *const group = wrapped(value, "$group");
    grz_property out = property_of(GRZ_PROPERTY_NULL, 0);
    if (!value || json_is_null(value)) {
        return out;
    }
    if (json_is_boolean(value)) {
        out = property_of(GRZ_PROPERTY_BOOL, json_is_true(value));
    } else if (json_is_number(value)) {
        out = property_of(json_is_integer(value) ? GRZ_PROPERTY_INT : GRZ_PROPERTY_FLOAT,
                          json_number_value(value));
    } else if (json_is_string(value)) {
        out.type = GRZ_PROPERTY_TEXT;
        out.text = grzi_copy_text(ctx, life, json_string_value(value));
        out.is_numeral = grzi_parse_number(grzi_span(out.text), &out.number);
    } else if (reference) {
        out = property_of(GRZ_PROPERTY_REFERENCE, id_in(reference));
        out.text = grzi_copy_text(ctx, life, reference);
    } else if (read_color(json_string_value(wrapped(value, "$color")), &out.number)) {
        out.type = GRZ_PROPERTY_COLOR;
    } else if (read_point(wrapped(value, "$point"), &out.point)) {
        out.type = GRZ_PROPERTY_POINT;
    } else if (depth > MAX_PROPERTY_DEPTH) {
        grzi_warn(ctx, "properties that nest more than %d deep are left unset", MAX_PROPERTY_DEPTH);
    } else {
        out = read_members(ctx, life, json_is_object(group) ? group : value, depth);
    }
    return out;
}

grz_property grzi_property_from_json(import_context *ctx, lifetime life, json_t *value) {
    return read_value(ctx, life, value, 0);
}

const grz_property *grzi_group_from_json(import_context *ctx, lifetime life, json_t *object) {
    if (json_object_size(object) == 0) {
        return NULL;
    }
    grz_property *const group = grzi_allocate(ctx, life, 1, sizeof *group);
    *group = read_members(ctx, life, object, 0);
    return group;
}

static void check_property(import_context *ctx, const grz_property *p, int32_t depth);

static void check_members(import_context *ctx, const grz_property *p, int32_t depth) {
    require(ctx, p->members || p->member_count <= 0, GRZ_ERROR_NULL);
    if (depth > MAX_PROPERTY_DEPTH) {
        grzi_fail(ctx, GRZ_ERROR_LIMIT, "properties nest past the limit of %d deep",
                  MAX_PROPERTY_DEPTH);
    }
    json_t *const names = grzi_own(ctx, json_object());
    for (int32_t i = 0; i < p->member_count; i++) {
        const char *const name = or_empty(p->members[i].name);
        check_property(ctx, &p->members[i], depth + 1);
        if (p->type == GRZ_PROPERTY_GROUP && json_object_get(names, name)) {
            grzi_fail(ctx, GRZ_ERROR_OPTION, "two properties of a group are named \"%s\"", name);
        }
        grzi_set(ctx, names, name, json_true());
    }
}

static void check_property(import_context *ctx, const grz_property *p, int32_t depth) {
    grzi_spend(ctx, BUDGET_MEMORY, 160);
    if (!grzi_is_utf8(grzi_span(or_empty(p->name))) ||
        !grzi_is_utf8(grzi_span(or_empty(p->text)))) {
        grzi_fail(ctx, GRZ_ERROR_OPTION, "a property's name or text is not UTF-8");
    }
    if (!isfinite(p->number) || !isfinite(p->point.x) || !isfinite(p->point.y)) {
        grzi_fail(ctx, GRZ_ERROR_OPTION, "a property's number is infinite, or NaN");
    }
    if ((uint32_t)p->type > GRZ_PROPERTY_LIST) {
        grzi_fail(ctx, GRZ_ERROR_OPTION, "a property has the unknown type %d", (int)p->type);
    }
    if (p->type == GRZ_PROPERTY_GROUP || p->type == GRZ_PROPERTY_LIST) {
        check_members(ctx, p, depth);
    }
}

void grzi_check_group(import_context *ctx, const grz_property *group) {
    if (group && group->type != GRZ_PROPERTY_GROUP) {
        grzi_fail(ctx, GRZ_ERROR_OPTION, "its properties are not a group");
    }
    if (group) {
        check_members(ctx, group, 0);
    }
}
