#include "verb.h"

#include <ctype.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct setting {
    const option *option;
    const char *text;
    double numbers[4];
} setting;

static void print_error(const char *prefix, const char *format, va_list values) {
    fputs(prefix, stderr);
    vfprintf(stderr, format, values); /* NOLINT(clang-analyzer-valist.*): the caller starts it */
    fputc('\n', stderr);
}

exit_status bad_input(const char *format, ...) {
    va_list values;
    va_start(values, format);
    print_error("graze: ", format, values);
    va_end(values);
    return EXIT_BAD_INPUT;
}

exit_status bad_usage(const verb *misused, const char *format, ...) {
    va_list values;
    va_start(values, format);
    print_error("graze: ", format, values);
    va_end(values);
    fprintf(stderr, "Try 'graze %s%s--help'.\n", misused ? misused->name : "", misused ? " " : "");
    return EXIT_BAD_USAGE;
}

void warn(const char *format, ...) {
    va_list values;
    va_start(values, format);
    print_error("graze: warning: ", format, values);
    va_end(values);
}

void *reallocate(void *memory, size_t count, size_t item_size) {
    void *moved =
        count < SIZE_MAX / item_size ? realloc(memory, (count > 0 ? count : 1) * item_size) : NULL;
    if (!moved) {
        exit((int)bad_input("out of memory"));
    }
    return moved;
}

static void print_help(const verb *chosen) {
    printf("Usage: graze %s [OPTION...] %s\n\n%s", chosen->name, chosen->operands, chosen->details);
    for (int list = 0; list < MAX_OPTION_LISTS && chosen->options[list]; list++) {
        putchar('\n');
        for (const option *each = chosen->options[list]; each->name; each++) {
            int width =
                printf("  %s%s%s %s", each->letter ? each->letter : "", each->letter ? ", " : "",
                       each->name, each->value ? each->value : "");
            enum { HELP_COLUMN = 24 };
            if (width >= HELP_COLUMN) {
                putchar('\n');
                width = 0;
            }
            printf("%*s%s\n", HELP_COLUMN - width, "", each->help);
        }
    }
    printf("\nExamples:\n%s", chosen->examples);
}

static bool is_name(const char *word, size_t length, const char *name) {
    return name && strlen(name) == length && memcmp(word, name, length) == 0;
}

static const option *find_option(const verb *chosen, const char *word, size_t length) {
    for (int list = 0; list < MAX_OPTION_LISTS && chosen->options[list]; list++) {
        for (const option *each = chosen->options[list]; each->name; each++) {
            if (is_name(word, length, each->name) || is_name(word, length, each->letter)) {
                return each;
            }
        }
    }
    return NULL;
}

static bool is_choice(const char *choices, const char *text) {
    for (;;) {
        size_t length = strcspn(choices, "|");
        if (is_name(choices, length, text)) {
            return true;
        }
        if (!choices[length]) {
            return false;
        }
        choices += length + 1;
    }
}

/* How the numbers of each kind of option are written. */
static const struct notation {
    int count;
    char separator;
    bool whole;
    const char *hint;
} notations[] = {
    [OPTION_INTEGER] = {1, 0, true, ""},
    [OPTION_NUMBER] = {1, 0, false, ""},
    [OPTION_INTEGER_SIZE] = {2, 'x', true, ", or two as in 16x24"},
    [OPTION_SIZE] = {2, 'x', false, ", or two as in 16x24"},
    [OPTION_RANGE] = {2, '-', true, ", or a rising range as in 3-7"},
    [OPTION_RECT] = {4, ',', false, " for each of X,Y,WIDTH,HEIGHT"},
};

/* Reads a plain decimal and steps past it. strtod alone would take 0x8 for hexadecimal. */
static bool read_number(const option *wanted, const char **text, double *number) {
    size_t sign = **text == '-';
    size_t length = sign + strspn(*text + sign, "0123456789.");
    char *end;
    *number = strtod(*text, &end);
    bool plain = length > sign && end == *text + length;
    *text += length;
    return plain && *number >= wanted->min && *number <= wanted->max &&
           (!notations[wanted->kind].whole || *number == floor(*number));
}

static bool read_numbers(setting *read) {
    const struct notation *notation = &notations[read->option->kind];
    const char *text = read->text;
    double *numbers = read->numbers;
    for (int i = 0; i < notation->count; i++) {
        if (i == 1 && notation->count == 2 && !*text) {
            numbers[1] = numbers[0];
        } else if ((i > 0 && tolower((unsigned char)*text++) != notation->separator) ||
                   !read_number(read->option, &text, &numbers[i])) {
            return false;
        }
    }
    return !*text && (read->option->kind != OPTION_RANGE || numbers[0] <= numbers[1]);
}

static bool read_color(setting *read) {
    const char *digits = read->text + (read->text[0] == '#');
    read->numbers[0] = (double)strtoul(digits, NULL, 16);
    return strspn(digits, "0123456789abcdefABCDEF") == 6 && !digits[6];
}

static exit_status read_value(const verb *chosen, setting *read) {
    const option *wanted = read->option;
    switch (wanted->kind) {
    case OPTION_FLAG:
    case OPTION_TEXT:
        return EXIT_OK;
    case OPTION_CHOICE:
        return is_choice(wanted->value, read->text)
                   ? EXIT_OK
                   : bad_usage(chosen, "%s takes one of %s, not '%s'", wanted->name, wanted->value,
                               read->text);
    case OPTION_COLOR:
        return read_color(read) ? EXIT_OK
                                : bad_usage(chosen, "%s takes a colour such as ff00ff, not '%s'",
                                            wanted->name, read->text);
    default:
        return read_numbers(read)
                   ? EXIT_OK
                   : bad_usage(chosen, "%s takes a %snumber from %.10g to %.10g%s, not '%s'",
                               wanted->name, notations[wanted->kind].whole ? "whole " : "",
                               wanted->min, wanted->max, notations[wanted->kind].hint, read->text);
    }
}

/* Reads the option at words[*at], as `--name value` or `--name=value`. */
static exit_status read_option(arguments *given, int count, char **words, int *at) {
    const char *word = words[*at];
    size_t length = strcspn(word, "=");
    const option *wanted = find_option(given->verb, word, length);
    if (!wanted) {
        return bad_usage(given->verb, "%s has no option %.*s", given->verb->name, (int)length,
                         word);
    }
    setting *read = &given->settings[given->setting_count++];
    *read = (setting){.option = wanted, .text = ""};
    if (wanted->kind == OPTION_FLAG) {
        return word[length] ? bad_usage(given->verb, "%s takes no value", wanted->name) : EXIT_OK;
    }
    if (!word[length] && *at + 1 == count) {
        return bad_usage(given->verb, "%s needs a value: %s", wanted->name, wanted->value);
    }
    read->text = word[length] ? word + length + 1 : words[++*at];
    return read_value(given->verb, read);
}

static exit_status read_and_run(arguments *given, int count, char **words) {
    const verb *chosen = given->verb;
    bool options_ended = false;
    for (int at = 0; at < count; at++) {
        const char *word = words[at];
        if (options_ended || word[0] != '-' || !word[1]) {
            given->files[given->file_count++] = word;
        } else if (strcmp(word, "--") == 0) {
            options_ended = true;
        } else if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0) {
            print_help(chosen);
            return EXIT_OK;
        } else if (read_option(given, count, words, &at) != EXIT_OK) {
            return EXIT_BAD_USAGE;
        }
    }
    if (given->file_count < chosen->min_files) {
        return bad_usage(chosen, "%s needs a file", chosen->name);
    }
    if (given->file_count > chosen->max_files) {
        return bad_usage(chosen, "'%s' is one file too many for %s",
                         given->files[chosen->max_files], chosen->name);
    }
    return chosen->run(given);
}

exit_status verb_run(const verb *chosen, int count, char **words) {
    arguments given = {.verb = chosen,
                       .files = reallocate(NULL, (size_t)count, sizeof(const char *)),
                       .settings = reallocate(NULL, (size_t)count, sizeof(setting))};
    exit_status status = read_and_run(&given, count, words);
    free(given.files);
    free(given.settings);
    return status;
}

static const setting *find_setting(const arguments *given, const char *name) {
    for (int32_t i = given->setting_count - 1; i >= 0; i--) {
        if (strcmp(given->settings[i].option->name, name) == 0) {
            return &given->settings[i];
        }
    }
    return NULL;
}

bool given_flag(const arguments *given, const char *name) {
    return find_setting(given, name) != NULL;
}

const char *given_text(const arguments *given, const char *name, const char *otherwise) {
    const setting *found = find_setting(given, name);
    return found ? found->text : otherwise;
}

double given_number(const arguments *given, const char *name, double otherwise) {
    const setting *found = find_setting(given, name);
    return found ? found->numbers[0] : otherwise;
}

int32_t given_integer(const arguments *given, const char *name, int32_t otherwise) {
    return (int32_t)given_number(given, name, otherwise);
}

grz_rect given_rect(const arguments *given, const char *name) {
    const setting *found = find_setting(given, name);
    const double *numbers = found ? found->numbers : (const double[4]){0};
    return (grz_rect){numbers[0], numbers[1], numbers[2], numbers[3]};
}

grz_vec given_pair(const arguments *given, const char *name) {
    grz_rect numbers = given_rect(given, name);
    return (grz_vec){numbers.x, numbers.y};
}
