/* What a verb tells the command about itself, and how it reads its arguments. */
#ifndef CLI_VERB_H
#define CLI_VERB_H

#include <graze/graze.h>

#ifdef __GNUC__
#define PRINTF_LIKE(text, first) __attribute__((format(printf, text, first)))
#else
#define PRINTF_LIKE(text, first)
#endif

typedef enum exit_status { EXIT_OK, EXIT_BAD_INPUT, EXIT_BAD_USAGE } exit_status;

typedef enum option_kind {
    OPTION_FLAG,
    OPTION_TEXT,
    OPTION_CHOICE,  /* one of the words in `value`, which has a | between them */
    OPTION_INTEGER, /* from `min` to `max`, as are the next five */
    OPTION_NUMBER,
    OPTION_INTEGER_SIZE, /* 16x24, or 16 for a square */
    OPTION_SIZE,
    OPTION_RANGE, /* 3-7, or 3 alone */
    OPTION_RECT,  /* x,y,width,height */
    OPTION_COLOR  /* RRGGBB */
} option_kind;

/* A list of these ends with a zeroed one. */
typedef struct option {
    const char *name; /* "--scale" */
    option_kind kind;
    const char *value; /* what --help calls the value */
    const char *help;
    double min, max;
    const char *letter; /* "-o", or NULL */
} option;

typedef struct arguments arguments;

enum { MAX_OPTION_LISTS = 3 };

typedef struct verb {
    const char *name;
    const char *summary;  /* one line, for the list of verbs */
    const char *operands; /* "FILE" */
    int32_t min_files, max_files;
    const char *details;  /* whole lines, for --help */
    const char *examples; /* likewise */
    const option *options[MAX_OPTION_LISTS];
    exit_status (*run)(const arguments *given);
} verb;

/* A verb's command line, already checked against its options. */
struct arguments {
    const verb *verb;
    const char **files;
    int32_t file_count;
    struct setting *settings;
    int32_t setting_count;
};

/* Checks the words after the verb's name, then runs the verb or prints its help. */
exit_status verb_run(const verb *chosen, int count, char **words);

/* An option's value by its long name. If it is given twice, the last one counts. */
bool given_flag(const arguments *given, const char *name);
const char *given_text(const arguments *given, const char *name, const char *otherwise);
double given_number(const arguments *given, const char *name, double otherwise);
int32_t given_integer(const arguments *given, const char *name, int32_t otherwise);
grz_vec given_pair(const arguments *given, const char *name); /* a size or a range; else zero */
grz_rect given_rect(const arguments *given, const char *name);

/* Each prints one message on standard error and returns its status. */
exit_status bad_input(const char *format, ...) PRINTF_LIKE(1, 2);
exit_status bad_usage(const verb *misused, const char *format, ...) PRINTF_LIKE(2, 3);
void warn(const char *format, ...) PRINTF_LIKE(1, 2);

/* Like realloc, for `count` items; but with no memory left, the command ends with a message. */
void *reallocate(void *memory, size_t count, size_t item_size);

#endif
