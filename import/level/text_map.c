/* Maps drawn in characters. */
#include "level/text_level.h"

#include <string.h>

static void describe(void *reader, uint32_t code, tile_info *info) {
    rules *const r = reader;
    char *const name = grzi_allocate(r->ctx, KEPT, 5, 1);
    grzi_put_character(name, code);
    info->legend.name = name;
    info->slope_direction = code == '/' ? 1 : code == '\\' ? -1 : 0;
    grzi_match_character(r, &info->matches, name);
}

static bool is_blank_line(span line) {
    return span_size(grzi_trim(line)) == 0;
}

/* A spreadsheet of characters has a separator between each two. */
static bool separates_characters(line_list text, char separator) {
    bool found = false;
    for (int32_t i = 0; i < text.count; i++) {
        for (span rest = text.lines[i]; rest.start < rest.end;) {
            span field = grzi_trim(grzi_take_until(&rest, separator));
            found = found || rest.start < rest.end;
            if (span_size(field) > 0) {
                grzi_take_character(&field);
            }
            if (span_size(field) > 0) {
                return false;
            }
        }
    }
    return found;
}

static int32_t take_cell(span *rest, char separator) {
    span field = separator ? grzi_trim(grzi_take_until(rest, separator)) : *rest;
    const int32_t code = field.start < field.end ? grzi_take_character(&field) : ' ';
    rest->start = separator ? rest->start : field.start;
    return code;
}

static int32_t width_of(span line, char separator) {
    int32_t width = 0;
    for (; line.start < line.end; width++) {
        take_cell(&line, separator);
    }
    return width;
}

/* A word is three letters in a row. A doubled letter counts once, as "WWW" may be a wall. */
static bool has_word(span line) {
    int32_t letters = 0;
    for (const char *c = line.start; c < line.end && letters < 3; c++) {
        const bool is_letter = (*c >= 'a' && *c <= 'z') || (*c >= 'A' && *c <= 'Z');
        if (!is_letter) {
            letters = 0;
        } else if (letters == 0 || *c != c[-1]) {
            letters++;
        }
    }
    return letters == 3;
}

/* The width of the last line with something on it. */
static int32_t drawn_width(line_list text) {
    while (text.count > 0 && is_blank_line(text.lines[text.count - 1])) {
        text.count--;
    }
    return text.count > 0 ? width_of(grzi_trim(text.lines[text.count - 1]), 0) : 0;
}

/* Spaces right across the map are a row of sky. Any other blank line is a gap. */
static bool is_gap(span line, int32_t width) {
    return is_blank_line(line) && (span_size(line) < (size_t)max_int(width, 2) ||
                                   memchr(line.start, '\t', span_size(line)));
}

static bool has_width(span line, int32_t width) {
    return width_of(line, 0) == width || width_of(grzi_trim(line), 0) == width;
}

/* Takes off the gaps at both ends, and a title: words above rows that are all of one other width.
 * Gives the number of lines taken from the top. */
static int32_t trim_lines(import_context *ctx, line_list *text, int32_t width) {
    while (text->count > 0 && is_gap(text->lines[text->count - 1], width)) {
        text->count--;
    }
    int32_t body = text->count - 1;
    while (body > 0 && has_width(text->lines[body - 1], width)) {
        body--;
    }
    bool titled = text->count - body > 1;
    for (int32_t i = 0; i < body; i++) {
        titled = titled && (is_gap(text->lines[i], width) || has_word(text->lines[i]));
    }
    int32_t top = 0;
    for (; top < body && (titled || is_gap(text->lines[top], width)); top++) {
        if (!is_gap(text->lines[top], width)) {
            grzi_at(ctx, "line %d", top + 1);
            grzi_warn(ctx, "\"%.*s\" is taken for a title, and passed over",
                      span_quoted(text->lines[top]), text->lines[top].start);
        }
    }
    text->lines += top;
    text->count -= top;
    return top;
}

/* Where spaces are the empty cells, editors trim them, so short and blank lines are rows too. */
static bool draws_with_spaces(line_list text, int32_t width) {
    bool spaces = false;
    for (int32_t i = 0; i < text.count && !spaces; i++) {
        const span line = text.lines[i];
        spaces = is_blank_line(line)
                     ? !is_gap(line, width)
                     : memchr(line.start, ' ', (size_t)(grzi_trim(line).end - line.start)) != NULL;
    }
    return spaces;
}

/* Spaces separate the characters only where dots are there to be the empty cells. */
static char separator_of(line_list text) {
    bool has_dot = false;
    for (int32_t i = 0; i < text.count && !has_dot; i++) {
        has_dot = memchr(text.lines[i].start, '.', span_size(text.lines[i]));
    }
    const char *c = has_dot ? ",;\t " : ",;\t";
    while (*c && !separates_characters(text, *c)) {
        c++;
    }
    return *c;
}

static bool holds_cells(span line, char separator) {
    return !is_blank_line(line) ||
           (separator != ' ' && memchr(line.start, separator, span_size(line)));
}

void grzi_read_text_map(levels_builder *all, line_list text) {
    import_context *const ctx = all->ctx;
    const int32_t width = drawn_width(text);
    const int32_t top = trim_lines(ctx, &text, width);
    const char separator = separator_of(text);
    const bool spaces = !separator && draws_with_spaces(text, width);
    if (spaces && top > 0 && is_blank_line(text.lines[-top])) {
        grzi_at(ctx, "line 1");
        grzi_warn(ctx,
                  "blank lines above the map are passed over: put a dot on each that is a row");
    }
    int32_t columns = 0;
    int32_t rows = 0;
    for (int32_t i = 0; i < text.count; i++) {
        span *const line = &text.lines[i];
        line->end = spaces || (separator && separator != ' ') ? line->end : grzi_trim(*line).end;
        columns = max_int(columns, width_of(*line, separator));
        rows += spaces || holds_cells(*line, separator);
    }
    layer_builder *const layer = grzi_add_text_layer(all, columns, rows);
    layer->describe = describe;
    layer->reader = &all->rules;

    bool warned = spaces || separator;
    const bool zero_is_tile = grzi_lists_number(&all->rules, '0');
    const bool dot_is_tile = grzi_lists_number(&all->rules, '.');
    for (int32_t i = 0, row = 0; i < text.count; i++) {
        grzi_at(ctx, "line %d", top + i + 1);
        int32_t column = 0;
        const bool is_row = spaces || holds_cells(text.lines[i], separator);
        for (span rest = text.lines[i]; is_row && rest.start < rest.end; column++) {
            const int32_t code = take_cell(&rest, separator);
            if (code == '\t') {
                grzi_fail(ctx, GRZ_ERROR_FORMAT,
                          "a tab at column %d could be any number of cells: use spaces or dots",
                          column + 1);
            }
            const bool empty = code == ' ' || code == 0xa0 || (code == '.' && !dot_is_tile) ||
                               (code == '0' && !zero_is_tile);
            put_code(ctx, layer, column, row, empty ? 0 : (uint32_t)code);
        }
        if (column < columns && !warned) {
            grzi_warn(ctx,
                      "this line has %d of %d cells: blank lines are passed over, and short ones "
                      "end in empty cells",
                      column, columns);
            warned = true;
        }
        row += is_row;
    }
}
