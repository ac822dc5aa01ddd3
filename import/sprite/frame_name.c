#include "sprite/frame_name.h"

/* Cuts the tag off a title, and gives it. A format other than the default need not mark it. */
static const char *cut_tag(import_context *ctx, const json_t *tags, char *title, bool is_default) {
    char *const mark = strstr(title, " #");
    if (mark) {
        *mark = '\0';
        return mark + 2;
    }
    for (char *c = title; *c && !is_default; c++) {
        if (c == title || is_separator(c[-1])) {
            grzi_spend(ctx, BUDGET_STEPS, (int64_t)strlen(c));
            if (json_object_get(tags, c)) {
                const char *const tag = grzi_copy_text(ctx, SCRATCH, c);
                *c = '\0';
                return tag;
            }
        }
    }
    return "";
}

static void trim_separators(char *text) {
    for (size_t size = strlen(text); size > 0 && is_separator(text[size - 1]); size--) {
        text[size - 1] = '\0';
    }
}

frame_name grzi_parse_frame_name(import_context *ctx, const json_t *tags, const char *whole) {
    char *const text = grzi_copy_text(ctx, SCRATCH, whole);
    frame_name name = {.title = text, .number = NONE};
    char *end = strrchr(text, '.');
    name.is_default = end && (strcmp(end, ".ase") == 0 || strcmp(end, ".aseprite") == 0);
    if (!end || is_digit(end[1]) || strchr(end, ' ')) {
        end = text + strlen(text);
    }
    char *digits = end;
    while (digits > text && is_digit(digits[-1])) {
        digits--;
    }
    /* The default format sets its number apart, so "bat2.ase" is the one frame of "bat2". */
    const bool is_number = !name.is_default || digits == text || is_separator(digits[-1]);
    int64_t number = 0;
    if (is_number && grzi_parse_integer((span){digits, end}, &number) && number < MAX_FRAMES) {
        name.number = (int32_t)number;
        end = digits;
    }
    *end = '\0';
    trim_separators(text);
    name.tag = cut_tag(ctx, tags, text, name.is_default);
    trim_separators(text);
    char *const layer = strstr(text, " (");
    if (layer && text[strlen(text) - 1] == ')') {
        *layer = '\0';
    }
    return name;
}

/* A name may change as the numbers go on, if the format has the tag in it. */
bool grzi_name_continues(const frame_name *before, const frame_name *name) {
    const bool same = strcmp(before->title, name->title) == 0;
    if (before->number == NONE && name->number == NONE) { /* a format with no number in it */
        return same && !name->is_default && strcmp(before->tag, name->tag) == 0;
    }
    return before->number != NONE && name->number > before->number &&
           (same || name->number == before->number + 1);
}
