/* CSV maps, as Tiled exports them and as people and spreadsheets write them. */
#include "level/text_level.h"

#include <string.h>

typedef enum field_kind {
    FIELD_BLANK,
    FIELD_NUMBER,
    FIELD_MALFORMED, /* a number in a form that is not read, such as (1) or 1- */
    FIELD_OTHER
} field_kind;

/* What a line holds. `width` stops at its last field that is not blank. */
typedef struct row_stats {
    int32_t fields, width, numbers, others;
    bool has_negative;
} row_stats;

static span take_field(span *rest, char separator) {
    if (separator == ' ') {
        *rest = grzi_trim(*rest);
    }
    span field = grzi_trim(grzi_take_until(rest, separator));
    if (span_size(field) >= 2 && (*field.start == '"' || *field.start == '\'') &&
        field.end[-1] == *field.start) {
        field = grzi_trim((span){field.start + 1, field.end - 1});
    }
    return field;
}

static field_kind kind_of_unread(span field) {
    bool has_digit = false;
    for (const char *c = field.start; c < field.end; c++) {
        if (!is_digit(*c) && !strchr("()+-", *c) && (uint8_t)*c < 0x80) {
            return FIELD_OTHER;
        }
        has_digit = has_digit || is_digit(*c);
    }
    return has_digit ? FIELD_MALFORMED : FIELD_OTHER;
}

/* A spreadsheet may write 3 as 3.0 or 3,00. But 3.000 is three thousand in half the world. */
static field_kind read_field(span field, int64_t *out) {
    if (field.start == field.end) {
        return FIELD_BLANK;
    }
    const char *zeros = field.end;
    while (zeros > field.start && zeros[-1] == '0') {
        zeros--;
    }
    if (zeros > field.start && zeros < field.end && (zeros[-1] == '.' || zeros[-1] == ',')) {
        if (field.end - zeros == 3) {
            return zeros - 1 > field.start && is_digit(zeros[-2]) ? FIELD_MALFORMED : FIELD_OTHER;
        }
        field.end = zeros - 1;
    }
    return grzi_parse_integer(field, out) && *out >= INT32_MIN && *out <= UINT32_MAX
               ? FIELD_NUMBER
               : kind_of_unread(field);
}

static row_stats count_fields(span line, char separator) {
    row_stats f = {0};
    for (line = separator == ' ' ? grzi_trim(line) : line; line.start < line.end;) {
        int64_t value = 0;
        const field_kind kind = read_field(take_field(&line, separator), &value);
        f.fields++;
        f.width = kind == FIELD_BLANK ? f.width : f.fields;
        f.numbers += kind == FIELD_NUMBER || kind == FIELD_MALFORMED;
        f.others += kind == FIELD_OTHER;
        f.has_negative = f.has_negative || (kind == FIELD_NUMBER && value < 0);
    }
    return f;
}

/* Digits with spaces between may be a text map too, so here every row must be as long. */
static bool is_spaced(import_context *ctx, line_list text) {
    int32_t width = 0;
    int32_t odd_line = 0;
    int32_t balance = 0; /* the lines with several numbers, minus the others that are not blank */
    for (int32_t i = 0; i < text.count; i++) {
        const row_stats f = count_fields(text.lines[i], ' ');
        if (!odd_line && width > 0 && f.width > 0 && (f.others > 0 || f.width != width)) {
            odd_line = i + 1;
        }
        width = width == 0 && f.others == 0 ? f.width : width;
        if (f.numbers > max_int(f.others, 1)) {
            balance++;
        } else if (f.width > 0) {
            balance--;
        }
    }
    if (odd_line && balance > 0) {
        grzi_at(ctx, "line %d", odd_line);
        grzi_warn(ctx,
                  "this is not a row of numbers as long as the first, so each character of the "
                  "file is read as a cell: make the rows alike, or draw empty cells as dots");
    }
    return !odd_line && width > 1;
}

/* The separator is the one that separates the most numbers, in the first lines that
 * have any. A file in which most fields are something else is not CSV. */
char grzi_csv_separator(import_context *ctx, line_list text) {
    static const char separators[] = {';', '\t', ',', '|'};
    char best = 0;
    int64_t most_numbers = 0;
    for (int32_t k = 0; k < LENGTH_OF(separators); k++) {
        int64_t score = 0;
        for (int32_t i = 0, seen = 0; i < text.count && seen < 64; i++) {
            const span line = text.lines[i];
            if (memchr(line.start, separators[k], span_size(line))) {
                const row_stats f = count_fields(line, separators[k]);
                score += f.numbers > max_int(f.others, 1) ? f.numbers - f.others : 0;
                seen += f.width > 0;
            }
        }
        if (score > most_numbers) {
            most_numbers = score;
            best = separators[k];
        }
    }
    if (!best && is_spaced(ctx, text)) {
        return ' ';
    }
    return best;
}

typedef struct csv_reader {
    import_context *ctx;
    line_list text;
    char separator;
    row_stats *rows;
    int32_t first, last; /* the lines with the first and the last number */
    int32_t columns;
    bool has_gaps;     /* blank fields stand for empty cells */
    bool zero_is_tile; /* as in Tiled's export, which a -1 or a flipped tile gives away */
} csv_reader;

static bool is_comment(span line) {
    line = grzi_trim(line);
    return span_size(line) > 1 &&
           (memcmp(line.start, "# ", 2) == 0 || memcmp(line.start, "//", 2) == 0);
}

/* Above and below the rows, a line of words is a title or a note. One that is mostly numbers is a
 * row with a typo in it. */
static void find_rows(csv_reader *r) {
    r->first = r->text.count;
    for (int32_t i = 0; i < r->text.count; i++) {
        r->rows[i] = is_comment(r->text.lines[i]) ? (row_stats){.others = 1}
                                                  : count_fields(r->text.lines[i], r->separator);
        const row_stats f = r->rows[i];
        if (f.numbers > 0 && (f.numbers > f.others ||
                              (f.numbers == f.others && i > r->first && f.width == r->columns))) {
            r->first = min_int(r->first, i);
            r->last = i;
            r->columns = max_int(r->columns, f.width);
            r->has_gaps = r->has_gaps || f.numbers + f.others < f.width;
            r->zero_is_tile = r->zero_is_tile || f.has_negative;
        }
    }
}

/* A line of bare separators is a row of empty cells where blank fields are used that way. */
static bool is_row(const csv_reader *r, int32_t i) {
    const row_stats f = r->rows[i];
    if (f.width == 0) {
        const span line = r->text.lines[i];
        return r->has_gaps && i < r->last && memchr(line.start, r->separator, span_size(line));
    }
    return i >= r->first && i <= r->last;
}

static void read_row(const csv_reader *r, layer_builder *layer, span line, int32_t row) {
    for (int32_t column = 0; line.start < line.end; column++) {
        const span field = take_field(&line, r->separator);
        int64_t value = -1;
        if (read_field(field, &value) > FIELD_NUMBER) {
            grzi_fail(r->ctx, GRZ_ERROR_FORMAT,
                      "field %d is \"%.*s\", which is not a plain whole number of 32 bits",
                      column + 1, span_quoted(field), field.start);
        }
        if (value == -1 || (value == 0 && !r->zero_is_tile)) {
            continue;
        }
        /* Tiled's flags make a number negative, but never one that is so near zero. */
        if ((value < 0 && value >= -(int64_t)CODE_NUMBER) ||
            ((uint32_t)value & CODE_NUMBER) == CODE_NUMBER) {
            grzi_fail(r->ctx, GRZ_ERROR_FORMAT,
                      "field %d is %lld, which is neither -1 for empty nor a flipped tile",
                      column + 1, (long long)value);
        }
        put_code(r->ctx, layer, column, row, (uint32_t)value + 1);
    }
}

/* Codes are one more than the numbers, since 0 can be a tile. */
static void describe(void *reader, uint32_t code, tile_info *info) {
    info->legend.id = (code & CODE_NUMBER) - 1;
    grzi_match_number(reader, &info->matches, info->legend.id);
}

static bool counts_up(span line, char separator, int32_t width) {
    int64_t first = 0;
    bool counts = width > 3 && read_field(take_field(&line, separator), &first) == FIELD_NUMBER &&
                  first >= 0 && first <= 1;
    for (int64_t i = 1, value = 0; counts && i < width; i++) {
        counts =
            read_field(take_field(&line, separator), &value) == FIELD_NUMBER && value == first + i;
    }
    return counts;
}

void grzi_read_csv(levels_builder *all, line_list text, char separator) {
    import_context *const ctx = all->ctx;
    csv_reader r = {.ctx = ctx,
                    .text = text,
                    .separator = separator,
                    .rows = grzi_allocate(ctx, SCRATCH, text.count, sizeof(row_stats)),
                    .zero_is_tile = grzi_lists_number(&all->rules, 0)};
    find_rows(&r);
    int32_t rows = 0;
    for (int32_t i = 0; i < text.count; i++) {
        rows += is_row(&r, i);
    }
    layer_builder *const layer = grzi_add_text_layer(all, r.columns, rows);
    layer->describe = describe;
    layer->reader = &all->rules;

    bool warned_of_length = false;
    for (int32_t i = 0, row = 0; i < text.count; i++) {
        const span line = text.lines[i];
        const row_stats f = r.rows[i];
        grzi_at(ctx, "line %d", i + 1);
        if (!is_row(&r, i)) {
            if (f.others > 0 || (f.fields > 1 && i < r.last)) {
                grzi_warn(ctx, "\"%.*s\" is no row of numbers, and is passed over",
                          span_quoted(line), line.start);
            }
            continue;
        }
        if (i == r.first && counts_up(line, separator, f.width)) {
            grzi_warn(
                ctx,
                "this row counts up like a header, and is read as cells: remove it if it is one");
        }
        if (f.fields + r.has_gaps < r.columns && !warned_of_length) {
            grzi_warn(
                ctx,
                "this row has %d of %d cells, so the rest of it and of other short rows is empty",
                f.width, r.columns);
            warned_of_length = true;
        }
        read_row(&r, layer, line, row++);
    }
}
