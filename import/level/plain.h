/* Maps in plain text: rows of numbers, or rows of characters. */
#ifndef GRAZE_IMPORT_PLAIN_H
#define GRAZE_IMPORT_PLAIN_H

#include "level/draft.h"

typedef struct line_list {
    span *lines;
    int32_t count;
} line_list;

/* A line ends in LF, CRLF or CR. */
line_list grzi_split_lines(job *j, span text);

/* What parts the numbers of a CSV file, or 0 if these lines are not one. */
char grzi_csv_separator(job *j, line_list text);

/* The one level and its one layer, which is named "cells". */
layer_draft *grzi_add_plain_layer(levels_draft *all, int64_t columns, int64_t rows);

void grzi_read_csv(levels_draft *all, line_list text, char separator);
void grzi_read_text_map(levels_draft *all, line_list text);

#endif
