/* A hitbox's properties, and their notation in JSON, which the readers of Aseprite's user data
 * produce and the hitbox file stores.
 *
 * JSON's own types stand for themselves. Each other type is an object with one key:
 * {"$color": "#rrggbbaa"}, {"$point": [x, y]} or {"$reference": "id"}; and {"$group": {...}} holds
 * a group that would look like one of these. */
#ifndef GRAZE_IMPORT_USER_DATA_H
#define GRAZE_IMPORT_USER_DATA_H

#include "common/json.h"

/* As deep as Aseprite lets properties nest. */
enum { MAX_PROPERTY_DEPTH = 128 };

/* Joins the three parts of Aseprite's user data in one object, which the context owns. Each part
 * may be NULL. `color` is "#rrggbbaa". */
json_t *grzi_join_user_data(import_context *ctx, json_t *typed, const char *text,
                            const char *color);

/* A group with an object's members; NULL if it has none. */
const grz_property *grzi_hitbox_properties(import_context *ctx, lifetime life, json_t *object);

/* The object that reads back as a group, or as NULL. The context owns it. */
json_t *grzi_hitbox_properties_json(import_context *ctx, const grz_property *group);

#endif
