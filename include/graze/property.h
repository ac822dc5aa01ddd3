/* Custom properties: the typed values that an editor lets an author put on a level, a layer, an
 * object, a tile or a hitbox. These are plain data, which the loaders fill and `graze bake` writes.
 */
#ifndef GRAZE_PROPERTY_H
#define GRAZE_PROPERTY_H

#include "base.h"

/* A property's type, and the field that holds its value. */
typedef enum grz_property_type {
    GRZ_PROPERTY_NULL,      /* left unset */
    GRZ_PROPERTY_BOOL,      /* number: 0 or 1 */
    GRZ_PROPERTY_INT,       /* number */
    GRZ_PROPERTY_FLOAT,     /* number */
    GRZ_PROPERTY_TEXT,      /* text: a string, the name of an enum's value or the path of a file */
    GRZ_PROPERTY_COLOR,     /* number: 0xRRGGBBAA */
    GRZ_PROPERTY_POINT,     /* point, in pixels */
    GRZ_PROPERTY_REFERENCE, /* number: an object's id; text: the file's own word for it */
    GRZ_PROPERTY_GROUP,     /* members, which have names */
    GRZ_PROPERTY_LIST       /* members, in order */
} grz_property_type;

/* One value. The `properties` of a thing are one group, or NULL if it has none. */
typedef struct grz_property {
    const char *name; /* "" for a member of a list */
    grz_property_type type;
    double number;
    const char *text; /* "" if the type has none */
    grz_vec point;
    const struct grz_property *members;
    int32_t member_count;
    bool is_numeral; /* it is text that spells `number`, as in old Tiled maps */
    GRZ_RESERVED;
} grz_property;

/* A group's member of that name, or NULL. The group may be NULL, so calls can be chained. */
GRZ_API const grz_property *grz_property_find(const grz_property *group, const char *name);

/* The number of a group's member, or `fallback` if it is missing or holds no number. */
GRZ_API double grz_property_number(const grz_property *group, const char *name, double fallback);

#endif
