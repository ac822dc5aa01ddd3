/* The graze command: a table of verbs, each in a file or folder of its own. */
#include "system.h"
#include "verb.h"

#include <stdio.h>
#include <string.h>

/* To add a verb, define `const verb NAME_verb` and list it here. */
#define EACH_VERB(X) X(inspect) X(draw) X(fit) X(tune) X(bake) X(query)

#define DECLARE(name) extern const verb name##_verb;
#define LIST(name) &name##_verb,

EACH_VERB(DECLARE)
static const verb *const verbs[] = {EACH_VERB(LIST) NULL};

static void print_help(FILE *stream) {
    fputs("Usage: graze VERB [OPTION...] FILE\n\n"
          "See, tune and bake the collision shapes of sprites and levels.\n\n",
          stream);
    for (const verb *const *each = verbs; *each; each++) {
        fprintf(stream, "  %-9s%s\n", (*each)->name, (*each)->summary);
    }
    fputs("\n'graze VERB --help' gives a verb's options and examples, and 'graze --version' the\n"
          "version. The exit status is 0 for success, 1 for bad input and 2 for bad usage.\n",
          stream);
}

static exit_status run_verb(const char *name, int count, char **words) {
    for (const verb *const *each = verbs; *each; each++) {
        if (strcmp(name, (*each)->name) == 0) {
            return verb_run(*each, count, words);
        }
    }
    return bad_usage(NULL, "there is no %s '%s'", name[0] == '-' ? "option" : "verb", name);
}

static exit_status run(int count, char **words) {
    if (count < 1) {
        print_help(stderr);
        return EXIT_BAD_USAGE;
    }
    if (strcmp(words[0], "--version") == 0) {
        printf("graze %s\n", grz_version());
        return EXIT_OK;
    }
    if (!strcmp(words[0], "--help") || !strcmp(words[0], "-h") || !strcmp(words[0], "help")) {
        if (count > 1) {
            return run_verb(words[1], 1, (char *[]){"--help"});
        }
        print_help(stdout);
        return EXIT_OK;
    }
    return run_verb(words[0], count - 1, words + 1);
}

int main(int argc, char **argv) {
    use_utf8(&argc, &argv);
    exit_status status = run(argc - 1, argv + 1);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        status = bad_input("standard output could not be written");
    }
    return (int)status;
}
