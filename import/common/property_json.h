/* Properties as JSON, which the hitbox file stores and `graze inspect` prints.
 *
 * JSON's own types stand for themselves. Each other type is an object with one key:
 * {"$color": "#rrggbbaa"}, {"$point": [x, y]} or {"$reference": "id"}; and {"$group": {...}} holds
 * a group that would look like one of these. */
#ifndef GRAZE_IMPORT_PROPERTY_JSON_H
#define GRAZE_IMPORT_PROPERTY_JSON_H

#include "common/json.h"
#include "common/property_write.h"

/* As deep as Aseprite lets properties nest. */
enum { MAX_PROPERTY_DEPTH = 128 };

static inline grz_property property_of(grz_property_type type, double number) {
    return (grz_property){.name = "", .type = type, .number = number, .text = ""};
}

/* Any JSON is some property, so no value is refused. */
grz_property grzi_property_from_json(import_context *ctx, lifetime life, json_t *value);

/* A thing's `properties`: a group with an object's members, or NULL if it has none. */
const grz_property *grzi_group_from_json(import_context *ctx, lifetime life, json_t *object);

/* Fails unless a group that a game made, or NULL, can be written. A loader's always can. */
void grzi_check_group(import_context *ctx, const grz_property *group);

#endif
