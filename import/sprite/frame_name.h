/* The names that Aseprite gives a sheet's frames. The format is the user's to choose, and by
 * default it is "{title} ({layer}) #{tag} {frame}.{extension}", less the parts that do not apply.
 */
#ifndef GRAZE_IMPORT_FRAME_NAME_H
#define GRAZE_IMPORT_FRAME_NAME_H

#include <string.h>

#include "common/json.h"

enum { NONE = -1 };

/* The parts of a frame's name. */
typedef struct frame_name {
    const char *title, *tag; /* the tag is "" if there is none */
    int32_t number;          /* or NONE */
    bool is_default;         /* it ends in the extension of an Aseprite file */
} frame_name;

static inline bool is_separator(char c) {
    return c && strchr(" _-/.:", c);
}

/* `tags` is an object whose keys are the names of the file's tags. */
frame_name grzi_parse_frame_name(import_context *ctx, const json_t *tags, const char *whole);

/* Whether a frame was exported in one go with the frame before it. */
bool grzi_name_continues(const frame_name *before, const frame_name *name);

#endif
