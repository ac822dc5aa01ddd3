#include <graze/property.h>

#include "base/bytes.h"

const grz_property *grz_property_find(const grz_property *group, const char *name) {
    for (int32_t i = 0; group && group->members && i < group->member_count; i++) {
        if (same_text(group->members[i].name, name)) {
            return &group->members[i];
        }
    }
    return NULL;
}

double grz_property_number(const grz_property *group, const char *name, double fallback) {
    const grz_property *member = grz_property_find(group, name);
    switch (member ? member->type : GRZ_PROPERTY_NULL) {
    case GRZ_PROPERTY_BOOL:
    case GRZ_PROPERTY_INT:
    case GRZ_PROPERTY_FLOAT:
    case GRZ_PROPERTY_COLOR:
    case GRZ_PROPERTY_REFERENCE:
        return member->number;
    case GRZ_PROPERTY_TEXT:
        return member->is_numeral ? member->number : fallback;
    default:
        return fallback;
    }
}
