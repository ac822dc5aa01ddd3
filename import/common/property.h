/* Building custom properties. They are kept memory, and things may share them. */
#ifndef GRAZE_IMPORT_PROPERTY_H
#define GRAZE_IMPORT_PROPERTY_H

#include "common/property_json.h"

/* A value of a type that a file states: BOOL, INT, FLOAT, COLOR or REFERENCE. It may be written as
 * text. One that is not of that type keeps its own, with a warning. */
grz_property grzi_typed_property(import_context *ctx, grz_property_type type, json_t *value,
                                 const char *name);

/* Adds a value to a group, in place of any of that name; or to the end of a list. */
void grzi_set_member(import_context *ctx, grz_property *parent, const char *name,
                     grz_property value);

/* A group that is being built, with the members of another, which may be NULL. */
grz_property grzi_copy_group(import_context *ctx, const grz_property *group);

/* A finished group as a thing's `properties`: NULL if it is empty. */
const grz_property *grzi_keep_group(import_context *ctx, grz_property group);

/* The members of `own`, and those of `inherited` that it lacks. Either may be NULL. */
const grz_property *grzi_inherit_properties(import_context *ctx, const grz_property *own,
                                            const grz_property *inherited);

/* Whether two names differ only in case, and in '_', '-' and spaces that change no number. */
bool grzi_same_word(const char *a, const char *b);

/* Whether text says false: "false", "no", "off", "none" or a zero. */
bool grzi_says_false(const char *text);

#endif
