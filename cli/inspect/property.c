#include "inspect.h"

#include <stdio.h>

static phrase value_phrase(const grz_property *property) {
    switch (property->type) {
    case GRZ_PROPERTY_NULL:
        return phrase_of("not set");
    case GRZ_PROPERTY_BOOL:
        return phrase_of("%s", property->number != 0 ? "true" : "false");
    case GRZ_PROPERTY_TEXT:
        return quoted(property->text);
    case GRZ_PROPERTY_COLOR:
        return phrase_of("#%08x", (uint32_t)property->number);
    case GRZ_PROPERTY_POINT:
        return phrase_of("(%.9g, %.9g)", property->point.x, property->point.y);
    case GRZ_PROPERTY_REFERENCE:
        return property->number != 0 ? phrase_of("object %.0f", property->number)
                                     : phrase_of("object %s", quoted(property->text).text);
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
