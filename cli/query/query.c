/* `graze query`: one JSON object a line in, and one out. */
#include "query.h"

#include <common/disk.h>

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "files.h"

#define EACH_KIND(X)                                                                               \
    X(overlap)                                                                                     \
    X(sweep)                                                                                       \
    X(measure)                                                                                     \
    X(move) X(step) X(slide) X(laser) X(sector) X(swing) X(place) X(frames) X(paint) X(batch)

#define DECLARE(name) extern const query_kind name##_query;
#define LIST(name) &name##_query,
#define NAME(name) " \"" #name "\""

EACH_KIND(DECLARE)
static const query_kind *const kinds[] = {EACH_KIND(LIST) NULL};

static bool takes_key(const query_kind *kind, const char *key) {
    for (int32_t i = 0; i < QUERY_MAX_KEYS && kind->keys[i]; i++) {
        if (strcmp(key, kind->keys[i]) == 0) {
            return true;
        }
    }
    return strcmp(key, "name") == 0 || strcmp(key, "expect") == 0;
}

static bool answer_object(query *q, json_t *object) {
    const query_kind *const *kind = kinds;
    while (*kind && !json_object_get(object, (*kind)->keys[0])) {
        kind++;
    }
    if (!*kind) {
        return query_fail(q, "a query is an object with one of the keys" EACH_KIND(NAME));
    }
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        if (!takes_key(*kind, json_object_iter_key(at))) {
            return query_fail(q, "\"%s\" takes no key \"%.80s\"", (*kind)->keys[0],
                              json_object_iter_key(at));
        }
    }
    q->object = object;
    return (*kind)->answer(q);
}

static void print_error(const query *q) {
    char text[QUERY_TEXT_SIZE + 32];
    snprintf(text, sizeof text, "line %" PRId64 ": %s", q->line, q->error);
    json_t *message = json_string(text);
    if (!message) {
        /* The message quotes bytes that are not UTF-8. */
        for (char *c = text; *c; c++) {
            *c = (char)((unsigned char)*c < 0x80 ? *c : '?');
        }
        message = json_string(text);
    }
    fputs("{\"error\": ", stdout);
    json_dumpf(message, stdout, JSON_ENCODE_ANY);
    puts("}");
    json_decref(message);
}

/* Jansson takes memory that has run out for bad syntax, so it gets an allocator that remembers. */
static bool json_memory_ran_out;

static void *allocate_json(size_t size) {
    void *memory = malloc(size);
    json_memory_ran_out = json_memory_ran_out || !memory;
    return memory;
}

static bool answer_text(query *q, const char *text, size_t length) {
    json_error_t problem;
    json_memory_ran_out = false;
    json_t *object =
        json_loadb(text, length, JSON_DECODE_INT_AS_REAL | JSON_REJECT_DUPLICATES, &problem);
    const bool answered =
        json_memory_ran_out ? query_fail(q, "%s", grz_message(GRZ_ERROR_MEMORY))
        : object            ? answer_object(q, object)
                 : query_fail(q, "column %d: not JSON: %s", problem.column, problem.text);
    json_decref(object);
    query_release(q);
    return answered;
}

/* `text` is NULL for a line that did not fit in memory. */
static bool answer_line(query q, const char *text, size_t length) {
    char *members = NULL;
    size_t size = 0;
    bool answered = false;
    query_fail(&q, "%s", grz_message(GRZ_ERROR_MEMORY));
    q.answer = text ? open_memstream(&members, &size) : NULL;
    if (q.answer) {
        answered = answer_text(&q, text, length) && !ferror(q.answer);
        answered = fclose(q.answer) == 0 && members && answered;
    }
    if (answered) {
        printf("{%s}\n", members);
    } else {
        print_error(&q);
    }
    fflush(stdout); /* a program at the other end of a pipe waits for each answer */
    free(members);
    return answered;
}

typedef struct line_buffer {
    char *text; /* NULL after a line that did not fit in memory */
    size_t length, room;
} line_buffer;

/* Returns false at the end of the input. Unlike getline, it finds the end of a line that does not
 * fit, so that the next can be read. */
static bool read_line(line_buffer *line, FILE *input) {
    bool fits = true;
    int byte = 0;
    for (line->length = 0; byte != '\n' && (byte = getc_unlocked(input)) != EOF; line->length++) {
        if (fits && line->length + 2 > line->room) {
            char *larger =
                line->room < SIZE_MAX / 4 ? realloc(line->text, 2 * line->room + 256) : NULL;
            fits = larger != NULL;
            if (!fits) {
                free(line->text);
            }
            line->text = larger;
            line->room = fits ? 2 * line->room + 256 : 0;
        }
        if (fits) {
            line->text[line->length] = (char)byte;
            line->text[line->length + 1] = '\0';
        }
    }
    return line->length > 0;
}

static exit_status answer_lines(FILE *input, const char *name, query_drawing *drawing) {
    exit_status status = EXIT_OK;
    line_buffer buffer = {NULL, 0, 0};
    json_set_alloc_funcs(allocate_json, free);
    for (int64_t line = 1; read_line(&buffer, input); line++) {
        const char *text = buffer.text ? buffer.text : "";
        if (line == 1 && (!strncmp(text, "\xff\xfe", 2) || !strncmp(text, "\xfe\xff", 2))) {
            status = bad_input("%s is in UTF-16: save it as UTF-8", name);
            break;
        }
        const size_t mark = strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
        const size_t rest = buffer.length - mark;
        if (strspn(text + mark, " \t\r\n") < rest &&
            !answer_line((query){.line = line, .drawing = drawing},
                         buffer.text ? text + mark : NULL, rest)) {
            status = EXIT_BAD_INPUT;
        }
    }
    if (ferror(input)) {
        status = bad_input("%s: %s", name, strerror(errno));
    }
    free(buffer.text);
    return status;
}

static exit_status run_query(const arguments *given) {
    const char *path = given->file_count > 0 ? given->files[0] : "-";
    const char *picture_path = given_text(given, "--draw", NULL);
    const bool piped = strcmp(path, "-") == 0;
    const exit_status checked =
        picture_path ? check_not_input(picture_path, piped ? "/dev/stdin" : path) : EXIT_OK;
    if (checked != EXIT_OK) {
        return checked;
    }
    if (picture_path && check_replaceable(picture_path, "\x89PNG", "a PNG") != EXIT_OK) {
        return EXIT_BAD_INPUT;
    }
    FILE *input = piped ? stdin : grzi_disk_open(path, "rb");
    if (!input) {
        return bad_input("%s: %s", path, strerror(errno));
    }
    query_drawing *drawing = picture_path ? query_drawing_new() : NULL;
    const exit_status answered = answer_lines(input, piped ? "standard input" : path, drawing);
    const exit_status drawn = picture_path ? query_drawing_finish(drawing, picture_path) : EXIT_OK;
    fclose(input);
    return answered != EXIT_OK ? answered : drawn;
}

static const option query_options[] = {
    {.name = "--draw", .kind = OPTION_TEXT, .value = "FILE.png", .help = "picture the queries"},
    {0},
};

const verb query_verb = {
    .name = "query",
    .summary = "answer collision questions, one JSON object a line",
    .operands = "[FILE]",
    .max_files = 1,
    .details =
        "Reads FILE or standard input, and answers each line on one line. Lengths are in\n"
        "pixels. The keys \"name\" and \"expect\" are skipped, and so are blank lines. A bad\n"
        "line gets {\"error\": ...} and the rest go on.\n\n"
        "Queries:\n"
        "  {\"overlap\": [A, B]}                  \"within\": PX asks about a graze\n"
        "  {\"sweep\": [A, B, ...], \"by\": [dx, dy]}\n"
        "      takes \"ignore_leaving\" and \"one_surface\". Both take [A] and a map instead\n"
        "  {\"measure\": [A, B]}                  distance, normal and push\n"
        "  {\"laser\": [[x, y, r], ...], \"shape\": A}\n"
        "      takes \"taper\", and \"graze\": PX or else \"by\" and \"ignore_leaving\"\n"
        "  {\"sector\": [x, y, r, angle, spread], \"shapes\": [A, ...]}\n"
        "  {\"swing\": [A, B, ...], \"angle\": DEGREES}     takes \"pivot\" and \"by\"\n"
        "  {\"place\": A, \"pose\": {\"at\": [x, y]}}\n"
        "      a pose takes \"pivot\", \"size\", \"scale\", \"angle\", \"flip_x\" and \"flip_y\"\n"
        "  {\"frames\": [F, G]}                   each {\"hitboxes\": [{\"name\": ..., \"box\": "
        "...}]}\n"
        "      a frame takes \"pose\", and \"only\": NAME\n"
        "  {\"paint\": [MASK, B]}                 takes \"erase\": true\n"
        "  {\"batch\": {\"x\": [...], \"y\": [...], \"radius\": 3}, \"shape\": A}\n"
        "      takes \"graze\": PX, \"layers\" and \"by\". The batch's keys are the fields of\n"
        "      grz_batch and grz_batch_extras; a column is an array, or one number for all\n"
        "  {\"step\": [x, y, w, h], \"by\": [dx, dy]}       with a map; the console rule\n"
        "  {\"move\": ...}                        as \"step\", but it stops flush and slides\n"
        "      takes \"step_up\", \"nudge\", \"nudge_sides\", \"drop_through\", "
        "\"stay_grounded\",\n"
        "      \"touches\" and \"solids\": [{\"box\": ..., \"by\": ..., \"one_way\": true}]\n"
        "  {\"slide\": A, \"by\": [dx, dy], \"obstacles\": [B, ...]}      move and slide\n"
        "      takes a map, \"ticks\", \"gravity\", \"up\", \"max_slope\", \"step_up\",\n"
        "      \"snap_down\", \"max_push\", \"nudge\", \"drop_through\" and \"contacts\". An\n"
        "      obstacle is a shape or {\"polyline\": [[x, y], ...], \"closed\": true}, and takes\n"
        "      \"by\", \"spin\" about \"pivot\", \"one_way\": [x, y] and \"trigger\"\n\n"
        "A map is \"tiles\": [\"..#\", \"--#\"] and \"tile_size\": 16. It takes \"origin\", "
        "\"open\"\n"
        "and \"tile_shapes\": [{\"cell\": [column, row], \"circle\": ...}, ...]. Its letters:\n"
        "  . free   # solid   - one-way   * trigger   _ lower half   / \\ floor slopes\n"
        "  ab cd two-tile floors, up and down   7 F ceiling slopes   AB CD two-tile ones\n\n"
        "Shapes:\n"
        "  {\"point\": [x, y]}      {\"box\": [x, y, w, h]}      {\"circle\": [x, y, r]}\n"
        "  {\"capsule\": [x1, y1, x2, y2, r]}      {\"polygon\": [[x, y], ...]}\n"
        "  {\"mask\": [\"#.\", \"##\"], \"at\": [x, y]}\n",
    .examples =
        "  echo '{\"overlap\": [{\"circle\": [0, 0, 2]}, {\"box\": [2, 0, 8, 8]}]}' | graze query\n"
        "  graze query bugs.jsonl --draw bugs.png\n",
    .options = {query_options},
    .run = run_query,
};
