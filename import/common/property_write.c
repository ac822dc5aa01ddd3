#include "common/property_write.h"

#include <math.h>

#include "shape_json/shape_json.h"

static json_t *write_value(const grz_property *p) {
    const char *const text = or_empty(p->text);
    switch (p->type) {
    case GRZ_PROPERTY_BOOL:
        return json_boolean(p->number != 0);
    case GRZ_PROPERTY_INT: /* 2^63 is what the largest integer rounds to */
        return json_integer(p->number >= 0x1p63 ? INT64_MAX : (int64_t)fmax(p->number, -0x1p63));
    case GRZ_PROPERTY_FLOAT:
        return json_real(p->number);
    case GRZ_PROPERTY_TEXT:
        return json_string(text);
    case GRZ_PROPERTY_COLOR:
        return json_pack("{so}", "$color",
                         json_sprintf("#%08lx", (unsigned long)fmin(fabs(p->number), UINT32_MAX)));
    case GRZ_PROPERTY_POINT:
        return json_pack("{s[oo]}", "$point", grzi_number_to_json(p->point.x),
                         grzi_number_to_json(p->point.y));
    case GRZ_PROPERTY_REFERENCE:
        return json_pack("{so}", "$reference",
                         *text || p->number == 0 ? json_string(text)
                                                 : json_sprintf("%.0f", p->number));
    case GRZ_PROPERTY_GROUP:
        return p->member_count == 1 && *or_empty(p->members[0].name) == '$'
                   ? json_pack("{so}", "$group", grzi_group_to_json(p))
                   : grzi_group_to_json(p);
    case GRZ_PROPERTY_LIST:
        return grzi_group_to_json(p);
    default:
        return json_null();
    }
}

json_t *grzi_group_to_json(const grz_property *group) {
    const bool is_list = group && group->type == GRZ_PROPERTY_LIST;
    json_t *const holder = is_list ? json_array() : json_object();
    for (int32_t i = 0; group && i < group->member_count; i++) {
        const grz_property *const member = &group->members[i];
        json_t *const value = write_value(member);
        if ((is_list ? json_array_append_new(holder, value)
                     : json_object_set_new(holder, or_empty(member->name), value)) != 0) {
            json_decref(holder);
            return NULL;
        }
    }
    return holder;
}
