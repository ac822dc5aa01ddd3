#include "common/property.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Takes a name's next letter, in lower case, past any separators. Those that change a number, as in
 * "1_1" and "lean=-1", count as one '-'. */
static char take_letter(const char **rest, char previous) {
    const char *const next = *rest + strspn(*rest, "_- ");
    const bool in_number = next > *rest && is_digit(*next) &&
                           (is_digit(previous) || (previous == '=' && next[-1] == '-'));
    *rest = in_number ? next : next + 1;
    return in_number ? '-' : lower_case(*next);
}

bool grzi_same_word(const char *a, const char *b) {
    for (char previous = 0;;) {
        const char letter = take_letter(&a, previous);
        if (letter != take_letter(&b, previous)) {
            return false;
        }
        if (letter == 0) {
            return true;
        }
        previous = letter;
    }
}

bool grzi_says_false(const char *text) {
    double number = 1;
    return grzi_same_word(text, "false") || grzi_same_word(text, "no") ||
           grzi_same_word(text, "off") || grzi_same_word(text, "none") ||
           (grzi_parse_number(grzi_span(text), &number) && number == 0);
}

static void put_member(import_context *ctx, grz_property *parent, grz_property member) {
    grz_property *members = (grz_property *)parent->members; /* const only once it is finished */
    const grz_property *same = NULL;
    if (parent->type == GRZ_PROPERTY_GROUP) {
        grzi_spend(ctx, BUDGET_STEPS, parent->member_count);
        same = grz_property_find(parent, member.name);
    }
    *(same ? &members[same - members] : APPEND(ctx, KEPT, members, parent->member_count)) = member;
    parent->members = members;
}

void grzi_set_member(import_context *ctx, grz_property *parent, const char *name,
                     grz_property value) {
    value.name = *name ? grzi_copy_text(ctx, KEPT, name) : "";
    put_member(ctx, parent, value);
}

/* Editors write #RRGGBB or #AARRGGBB. */
static bool parse_color(const char *text, double *out) {
    text += *text == '#';
    const size_t digits = strspn(text, "0123456789abcdefABCDEF");
    const uint32_t argb = (uint32_t)strtoul(text, NULL, 16) | (digits == 6 ? 0xff000000U : 0);
    *out = (uint32_t)(argb << 8 | argb >> 24);
    return !text[digits] && (digits == 6 || digits == 8);
}

static bool convert(const json_t *value, grz_property *out) {
    const char *const text = json_string_value(value);
    if (out->type == GRZ_PROPERTY_COLOR) {
        return text && parse_color(text, &out->number);
    }
    out->number = json_number_value(value);
    const bool is_number =
        text ? grzi_parse_number(grzi_span(text), &out->number) : json_is_number(value);
    if (out->type == GRZ_PROPERTY_BOOL) {
        out->number = text ? !grzi_says_false(text) : out->number != 0 || json_is_true(value);
        return text || is_number || json_is_boolean(value);
    }
    const bool whole = is_number && out->number == floor(out->number);
    return out->type == GRZ_PROPERTY_FLOAT ? is_number
           : out->type == GRZ_PROPERTY_INT ? whole
                                           : whole && out->number >= 0 && out->number <= INT32_MAX;
}

static grz_property reference_to(import_context *ctx, int32_t id) {
    grz_property reference = property_of(id ? GRZ_PROPERTY_REFERENCE : GRZ_PROPERTY_NULL, id);
    char digits[16];
    (void)snprintf(digits, sizeof digits, "%d", id);
    reference.text = id ? grzi_copy_text(ctx, KEPT, digits) : "";
    return reference;
}

grz_property grzi_typed_property(import_context *ctx, grz_property_type type, json_t *value,
                                 const char *name) {
    grz_property typed = property_of(type, 0);
    if (!value || json_is_null(value) || (json_is_string(value) && !json_string_length(value))) {
        return property_of(GRZ_PROPERTY_NULL, 0);
    }
    if (!convert(value, &typed)) {
        grzi_warn(ctx,
                  "the property \"%s\" is not of the type that it states, and is kept as it "
                  "is written",
                  name);
        return grzi_property_from_json(ctx, KEPT, value);
    }
    return type == GRZ_PROPERTY_REFERENCE ? reference_to(ctx, (int32_t)typed.number) : typed;
}

grz_property grzi_copy_group(import_context *ctx, const grz_property *group) {
    grz_property copy = property_of(GRZ_PROPERTY_GROUP, 0);
    grz_property *members = NULL;
    for (int32_t i = 0; group && i < group->member_count; i++) {
        *APPEND(ctx, KEPT, members, copy.member_count) = group->members[i];
    }
    copy.members = members;
    return copy;
}

const grz_property *grzi_keep_group(import_context *ctx, grz_property group) {
    return group.member_count > 0
               ? memcpy(grzi_allocate(ctx, KEPT, 1, sizeof group), &group, sizeof group)
               : NULL;
}

const grz_property *grzi_inherit_properties(import_context *ctx, const grz_property *own,
                                            const grz_property *inherited) {
    if (!own || !inherited) {
        return own ? own : inherited;
    }
    grz_property both = grzi_copy_group(ctx, inherited);
    for (int32_t i = 0; i < own->member_count; i++) {
        put_member(ctx, &both, own->members[i]);
    }
    return grzi_keep_group(ctx, both);
}
