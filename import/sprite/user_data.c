#include "sprite/user_data.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "shape_json/shape_json.h"

static bool is_word(span text, const char *word) {
    return span_size(text) == strlen(word) && memcmp(text.start, word, strlen(word)) == 0;
}

static json_t *typed_value(span text) {
    int64_t whole = 0;
    double number = 0;
    if (is_word(text, "true") || is_word(text, "false")) {
        return json_boolean(*text.start == 't');
    }
    if (!memchr(text.start, '.', span_size(text)) && grzi_parse_integer(text, &whole)) {
        return json_integer(whole);
    }
    return grzi_parse_number(text, &number) ? json_real(number)
                                            : json_stringn(text.start, span_size(text));
}

/* Aseprite's dialog has only a line of text, so artists type "damage=8, kind=fire" into it. Text
 * that is anything but such pairs gives none. */
static json_t *pairs_in(import_context *ctx, const char *text) {
    json_t *const pairs = grzi_own(ctx, json_object());
    while (*text) {
        span rest = {text, text + strcspn(text, ",;\n")};
        text = rest.end + (*rest.end != '\0');
        if (span_size(grzi_trim(rest)) == 0) {
            continue;
        }
        const bool is_pair = memchr(rest.start, '=', span_size(rest)) != NULL;
        const span name = grzi_trim(grzi_take_until(&rest, '='));
        if (!is_pair || span_size(name) == 0 || memchr(rest.start, '=', span_size(rest))) {
            json_object_clear(pairs);
            break;
        }
        buffer key = {0};
        grzi_add_bytes(ctx, &key, name.start, span_size(name));
        grzi_spend(ctx, BUDGET_MEMORY, 160);
        grzi_set(ctx, pairs, key.text, typed_value(grzi_trim(rest)));
        grzi_release(ctx, key.text);
    }
    return pairs;
}

json_t *grzi_join_user_data(import_context *ctx, json_t *typed, const char *text,
                            const char *color) {
    json_t *const all = grzi_own(ctx, typed ? json_copy(typed) : json_object());
    json_t *const rest = pairs_in(ctx, text ? text : "");
    if (text && *text && !json_object_get(rest, "data")) {
        grzi_set(ctx, rest, "data", json_string(text));
    }
    if (color && !json_object_get(rest, "color")) {
        grzi_set(ctx, rest, "color", json_pack("{ss}", "$color", color));
    }
    require(ctx, json_object_update_missing(all, rest) == 0, GRZ_ERROR_MEMORY);
    return all;
}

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

static void read_value(import_context *ctx, lifetime life, grz_property *out, json_t *value,
                       int32_t depth);

static void read_members(import_context *ctx, lifetime life, grz_property *out, json_t *holder,
                         int32_t depth) {
    const bool is_list = json_is_array(holder);
    out->type = is_list ? GRZ_PROPERTY_LIST : GRZ_PROPERTY_GROUP;
    out->member_count = is_list ? length_of(holder) : (int32_t)json_object_size(holder);
    grz_property *member = grzi_allocate(ctx, life, out->member_count, sizeof *member);
    out->members = member;
    for (int32_t i = 0; i < length_of(holder); i++) {
        read_value(ctx, life, member++, json_array_get(holder, (size_t)i), depth + 1);
    }
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(holder, name, value) {
        read_value(ctx, life, member, value, depth + 1);
        member++->name = grzi_copy_text(ctx, life, name);
    }
}

/* Any JSON is some property, so no value is refused. */
static void read_value(import_context *ctx, lifetime life, grz_property *out, json_t *value,
                       int32_t depth) {
    *out = (grz_property){.name = "", .text = ""};
    const char *const reference = json_string_value(wrapped(value, "$reference"));
    json_t *const group = wrapped(value, "$group");
    if (json_is_boolean(value)) {
        out->type = GRZ_PROPERTY_BOOL;
        out->number = json_is_true(value);
    } else if (json_is_number(value)) {
        out->type = json_is_integer(value) ? GRZ_PROPERTY_INT : GRZ_PROPERTY_FLOAT;
        out->number = json_number_value(value);
    } else if (json_is_string(value) || reference) {
        out->type = reference ? GRZ_PROPERTY_REFERENCE : GRZ_PROPERTY_TEXT;
        out->text = grzi_copy_text(ctx, life, reference ? reference : json_string_value(value));
    } else if (read_color(json_string_value(wrapped(value, "$color")), &out->number)) {
        out->type = GRZ_PROPERTY_COLOR;
    } else if (read_point(wrapped(value, "$point"), &out->point)) {
        out->type = GRZ_PROPERTY_POINT;
    } else if (!json_is_null(value) && depth > MAX_PROPERTY_DEPTH) {
        grzi_warn(ctx, "properties that nest more than %d deep are left unset", MAX_PROPERTY_DEPTH);
    } else if (!json_is_null(value)) {
        read_members(ctx, life, out, json_is_object(group) ? group : value, depth);
    }
}

const grz_property *grzi_hitbox_properties(import_context *ctx, lifetime life, json_t *object) {
    if (json_object_size(object) == 0) {
        return NULL;
    }
    grz_property *const group = grzi_allocate(ctx, life, 1, sizeof *group);
    *group = (grz_property){.name = "", .text = ""};
    read_members(ctx, life, group, object, 0);
    return group;
}

static const char *checked_text(import_context *ctx, const char *text) {
    if (text && !grzi_is_utf8(grzi_span(text))) {
        grzi_fail(ctx, GRZ_ERROR_OPTION, "a property's name or text is not UTF-8");
    }
    return text ? text : "";
}

static json_t *value_json(import_context *ctx, const grz_property *p, int32_t depth);

/* The context owns the result, as a failure may come before it has a parent. */
static json_t *members_json(import_context *ctx, const grz_property *p, int32_t depth) {
    require(ctx, p->members || p->member_count <= 0, GRZ_ERROR_NULL);
    if (depth > MAX_PROPERTY_DEPTH) {
        grzi_fail(ctx, GRZ_ERROR_LIMIT, "properties nest past the limit of %d deep",
                  MAX_PROPERTY_DEPTH);
    }
    const bool is_list = p->type == GRZ_PROPERTY_LIST;
    json_t *const holder = grzi_own(ctx, is_list ? json_array() : json_object());
    for (int32_t i = 0; i < p->member_count; i++) {
        const char *const name = checked_text(ctx, p->members[i].name);
        grzi_spend(ctx, BUDGET_MEMORY, 160);
        if (is_list) {
            grzi_push(ctx, holder, value_json(ctx, &p->members[i], depth + 1));
        } else if (json_object_get(holder, name)) {
            grzi_fail(ctx, GRZ_ERROR_OPTION, "two properties of a group are named \"%s\"", name);
        } else {
            grzi_set(ctx, holder, name, value_json(ctx, &p->members[i], depth + 1));
        }
    }
    return holder;
}

/* A new reference. */
static json_t *value_json(import_context *ctx, const grz_property *p, int32_t depth) {
    if (!isfinite(p->number) || !isfinite(p->point.x) || !isfinite(p->point.y)) {
        grzi_fail(ctx, GRZ_ERROR_OPTION, "a property's number is infinite, or NaN");
    }
    switch (p->type) {
    case GRZ_PROPERTY_NULL:
        return json_null();
    case GRZ_PROPERTY_BOOL:
        return json_boolean(p->number != 0);
    case GRZ_PROPERTY_INT: /* 2^63 is what the largest integer rounds to */
        return json_integer(p->number >= 0x1p63 ? INT64_MAX : (int64_t)fmax(p->number, -0x1p63));
    case GRZ_PROPERTY_FLOAT:
        return json_real(p->number);
    case GRZ_PROPERTY_TEXT:
        return json_string(checked_text(ctx, p->text));
    case GRZ_PROPERTY_COLOR:
        return json_pack("{so}", "$color",
                         json_sprintf("#%08lx", (unsigned long)fmin(fabs(p->number), UINT32_MAX)));
    case GRZ_PROPERTY_POINT:
        return json_pack("{s[oo]}", "$point", grzi_number_to_json(p->point.x),
                         grzi_number_to_json(p->point.y));
    case GRZ_PROPERTY_REFERENCE:
        return json_pack("{ss}", "$reference", checked_text(ctx, p->text));
    case GRZ_PROPERTY_GROUP:
    case GRZ_PROPERTY_LIST: {
        json_t *const members = members_json(ctx, p, depth);
        const bool looks_wrapped =
            json_object_size(members) == 1 && *checked_text(ctx, p->members[0].name) == '$';
        return looks_wrapped ? json_pack("{sO}", "$group", members) : json_incref(members);
    }
    default:
        grzi_fail(ctx, GRZ_ERROR_OPTION, "a property has the unknown type %d", (int)p->type);
    }
}

json_t *grzi_hitbox_properties_json(import_context *ctx, const grz_property *group) {
    if (group && group->type != GRZ_PROPERTY_GROUP) {
        grzi_fail(ctx, GRZ_ERROR_OPTION, "the hitbox's properties are not a group");
    }
    return group ? members_json(ctx, group, 0) : grzi_own(ctx, json_object());
}
