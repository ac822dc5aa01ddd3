/* Telling a file's format by its content. */
#ifndef GRAZE_IMPORT_DOCUMENT_H
#define GRAZE_IMPORT_DOCUMENT_H

#include "common/json.h"

typedef enum format {
    FORMAT_PNG,
    FORMAT_ASEPRITE,
    FORMAT_ATLAS,
    FORMAT_TILED_XML,
    FORMAT_TILED_JSON,
    FORMAT_LDTK,
    FORMAT_TEXT
} format;

typedef struct document {
    format format;
    bytes content;
    span text;    /* of a format that is text */
    json_t *json; /* of a format that is JSON */
} document;

/* Reads the main file, and fails if it is in no format that Graze reads. */
document grzi_open_document(import_context *ctx);

grz_file_kind grzi_kind_of(format f);
bool grzi_is_png(bytes content);
bool grzi_is_xml(span text);

#endif
