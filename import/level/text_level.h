/* Maps in plain text: rows of numbers, or rows of characters. */
#ifndef GRAZE_IMPORT_TEXT_LEVEL_H
#define GRAZE_IMPORT_TEXT_LEVEL_H

#include "level/builder.h"

typedef struct line_list {
    span *lines;
    int32_t count;
} line_list;

/* A line ends in LF, CRLF or CR. */
line_list grzi_split_lines(import_context *ctx, span text);

/* What separates the numbers of a CSV file, or 0 if these lines are not one. */
char grzi_csv_separator(import_context *ctx, line_list text);

/* The one level and its one layer, which is named "cells". */
layer_builder *grzi_add_text_layer(levels_builder *all, int64_t columns, int64_t rows);

void grzi_read_csv(levels_builder *all, line_list text, char separator);
void grzi_read_text_map(levels_builder *all, line_list text);

#endif
