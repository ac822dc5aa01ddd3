/* Writing the notation of property_json.h. It needs no load's context, so the command uses it too.
 */
#ifndef GRAZE_IMPORT_PROPERTY_WRITE_H
#define GRAZE_IMPORT_PROPERTY_WRITE_H

#include <graze/property.h>
#include <jansson.h>

/* A game may leave a name or a text NULL. */
static inline const char *or_empty(const char *text) {
    return text ? text : "";
}

/* The object that reads back as a group, which may be NULL. It is a new reference, or NULL for want
 * of memory. */
json_t *grzi_group_to_json(const grz_property *group);

#endif
