/* Where the frames of Aseprite's sheet came from.
 *
 * A sheet may hold several sprites, each layer or tag of one apart, one tag alone, or only the
 * frames that are not empty. Aseprite still writes tags and slices with each sprite's own frame
 * numbers, in one list, and does not say whose they are. The frames' names tell the most. */
#ifndef GRAZE_IMPORT_SHEET_SOURCES_H
#define GRAZE_IMPORT_SHEET_SOURCES_H

#include "sprite/builder.h"

/* Adds tags and slices, each on the frames of the sheet that show the frames it means. */
void grzi_apply_by_source(import_context *ctx, sprite_builder *builder, const annotations *notes);

#endif
