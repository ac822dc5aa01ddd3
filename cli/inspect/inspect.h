/* What inspect says of each kind of file: as text on standard output, or as keys of an object. */
#ifndef CLI_INSPECT_H
#define CLI_INSPECT_H

#include "text.h"

#include <common/property_write.h>

void print_sprite(const grz_sprite *sprite);
void describe_sprite(json_t *object, const grz_sprite *sprite);

void print_levels(const grz_levels *levels);
void describe_levels(json_t *object, const grz_levels *levels);

/* One line for each property, below the line of their owner. The group may be NULL. */
void print_properties(const grz_property *group, int indent);

#endif
