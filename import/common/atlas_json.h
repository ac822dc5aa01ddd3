/* The faults that exporters leave in an atlas's JSON, and that jansson refuses. Aseprite does not
 * escape a line break in user data, and TexturePacker repeats keys. */
#ifndef GRAZE_IMPORT_ATLAS_JSON_H
#define GRAZE_IMPORT_ATLAS_JSON_H

#include "common/json.h"

/* As grzi_parse_json, but it allows those faults in an atlas. */
json_t *grzi_parse_exported_json(import_context *ctx, span text);

#endif
