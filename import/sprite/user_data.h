/* Aseprite's user data, in the notation of property_json.h. */
#ifndef GRAZE_IMPORT_USER_DATA_H
#define GRAZE_IMPORT_USER_DATA_H

#include "common/property_json.h"

/* Joins the three parts of Aseprite's user data in one object, which the context owns. Each part
 * may be NULL. `color` is "#rrggbbaa". */
json_t *grzi_join_user_data(import_context *ctx, json_t *typed, const char *text,
                            const char *color);

#endif
