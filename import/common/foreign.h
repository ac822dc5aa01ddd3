/* Files that people bring by mistake. Each is refused by the name of its format, with the fix. This
 * matters most for text, since any text would otherwise load as a map drawn in characters. */
#ifndef GRAZE_IMPORT_FOREIGN_H
#define GRAZE_IMPORT_FOREIGN_H

#include "common/json.h"

void grzi_refuse_foreign_bytes(import_context *ctx, bytes content);
void grzi_refuse_foreign_text(import_context *ctx, span text);
void grzi_refuse_foreign_json(import_context *ctx, const json_t *root);

#endif
