#include "inspect.h"

#include <stdio.h>

static phrase color_phrase(const grz_property *color) {
    return phrase_of("#%08x", (uint32_t)color->number);
}

static phrase value_phrase(const grz_property *property) {
    switch (property->type) {
    case GRZ_PROPERTY_NULL:
        return phrase_of("not set");
    case GRZ_PROPERTY_BOOL:
        return phrase_of("%s", property->number != 0 ? "true" : "false");
    case GRZ_PROPERTY_TEXT:
        return quoted(property->text);
    case GRZ_PROPERTY_COLOR:
        return color_phrase(property);
    case GRZ_PROPERTY_POINT:
        return phrase_of("(%.9g, %.9g)", property->point.x, property->point.y);
    case GRZ_PROPERTY_REFERENCE:
        return phrase_of("object %.0f", property->number);
    case GRZ_PROPERTY_GROUP:
    case GRZ_PROPERTY_LIST:
        return counted(property->member_count,
                       property->type == GRZ_PROPERTY_LIST ? "item" : "member");
    default:
        return phrase_of("%.15g", property->number);
    }
}

void print_properties(const grz_property *group, int indent) {
    for (int32_t i = 0; group && i < group->member_count; i++) {
        const grz_property *member = &group->members[i];
        phrase name =
            group->type == GRZ_PROPERTY_LIST ? phrase_of("[%d]", i) : quoted(member->name);
        printf("%*s%s = %s\n", indent, "", name.text, value_phrase(member).text);
        print_properties(member, indent + 2);
    }
}

/* A type that JSON lacks is an object with one key, which names it. */
static json_t *describe_value(const grz_property *property) {
    switch (property->type) {
    case GRZ_PROPERTY_NULL:
        return json_null();
    case GRZ_PROPERTY_BOOL:
        return json_boolean(property->number != 0);
    case GRZ_PROPERTY_INT:
        return grzi_number_to_json(property->number);
    case GRZ_PROPERTY_FLOAT:
        return json_real(property->number);
    case GRZ_PROPERTY_TEXT:
        return to_json_text(property->text);
    case GRZ_PROPERTY_COLOR:
        return json_pack("{ss}", "color", color_phrase(property).text);
    case GRZ_PROPERTY_POINT:
        return json_pack("{so}", "point", to_json_pair(property->point.x, property->point.y));
    case GRZ_PROPERTY_REFERENCE:
        return json_pack("{so}", "object", grzi_number_to_json(property->number));
    default:
        return describe_properties(property);
    }
}

json_t *describe_properties(const grz_property *group) {
    bool is_list = group && group->type == GRZ_PROPERTY_LIST;
    json_t *members = is_list ? json_array() : json_object();
    for (int32_t i = 0; group && i < group->member_count; i++) {
        json_t *value = describe_value(&group->members[i]);
        if (is_list) {
            json_array_append_new(members, value);
        } else {
            json_t *name = to_json_text(group->members[i].name);
            json_object_set_new(members, json_string_value(name), value);
            json_decref(name);
        }
    }
    return members;
}
