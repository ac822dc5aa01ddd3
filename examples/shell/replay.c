#include "replay.h"

enum { MAX_NAME_SHOWN = 40 };

typedef struct text {
    const char *at, *end;
} text;

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

/* Moves past `word` if the text starts with it. */
static bool take(text *t, const char *word) {
    const char *at = t->at;
    for (; *word; word++, at++) {
        if (at == t->end || *at != *word) {
            return false;
        }
    }
    t->at = at;
    return true;
}

/* Moves past blanks, and returns whether anything follows them. A no-break space is a blank, and
 * so is a byte-order mark, which joining two files leaves in the middle. */
static bool more(text *t) {
    while (take(t, " ") || take(t, "\t") || take(t, "\xc2\xa0") || take(t, "\xef\xbb\xbf")) {
    }
    return t->at < t->end;
}

/* The next line without its ending, in two parts. The comment starts with its "#". */
static text take_line(replay *r, text *comment) {
    text rest = {r->next, r->end}, line = {r->next, r->next};
    bool commented = false;
    comment->end = r->next;
    while (rest.at < rest.end && !take(&rest, "\r\n") && !take(&rest, "\n") && !take(&rest, "\r")) {
        commented |= *rest.at++ == '#';
        line.end = commented ? line.end : rest.at;
        comment->end = rest.at;
    }
    comment->at = line.end;
    r->next = rest.at;
    r->line++;
    return line;
}

static uint32_t button_of(char letter) {
    for (int32_t bit = 0; REPLAY_LETTERS[bit]; bit++) {
        if (letter == REPLAY_LETTERS[bit] || letter == REPLAY_LETTERS[bit] - 'A' + 'a') {
            return 1U << bit;
        }
    }
    return 0;
}

/* Adds to the message, as far as it has room, and returns its new length. */
static int32_t append(replay *r, int32_t length, const char *words) {
    for (; *words && length < REPLAY_MESSAGE_SIZE - 1; words++) {
        r->message[length++] = *words;
    }
    r->message[length] = '\0';
    return length;
}

static const char *refuse_game(replay *r, text name) {
    int32_t length = append(r, 0, "this is a replay of ");
    for (int32_t i = 0; i < MAX_NAME_SHOWN && name.at < name.end; i++, name.at++) {
        /* A terminal would obey a control character. */
        const char letter[] = {*name.at, '\0'};
        length = append(r, length, *letter >= ' ' && *letter <= '~' ? letter : "?");
    }
    append(r, append(r, length, ", not of "), r->game);
    return r->message;
}

/* Each reader returns what is wrong with its line, or NULL. */
static const char *read_comment(replay *r, text comment) {
    if (!r->game || !take(&comment, REPLAY_GAME_LINE) || !more(&comment)) {
        return NULL;
    }
    const text name = comment;
    return take(&comment, r->game) && !more(&comment) ? NULL : refuse_game(r, name);
}

static const char *read_setup(replay *r, text line) {
    bool *wanted = take(&line, "attract")    ? &r->setup.attract
                   : take(&line, "hitboxes") ? &r->setup.hitboxes
                                             : NULL;
    if (!wanted || more(&line)) {
        return "a line is a number of frames and then the buttons, such as \"30 RU\"";
    }
    *wanted = true;
    return r->playing ? "\"attract\" and \"hitboxes\" belong before the first frames" : NULL;
}

static const char *read_stretch(replay *r, text line) {
    r->playing = true;
    r->buttons = 0;
    for (; line.at < line.end && is_digit(*line.at); line.at++) {
        r->ticks_left = r->ticks_left * 10 + (*line.at - '0');
        if (r->ticks_left > REPLAY_MAX_STRETCH) {
            return "one line holds at most 1000000000 frames";
        }
    }
    if (!more(&line)) {
        return "the buttons are missing; write \"-\" for none";
    }
    if (take(&line, "-")) {
        return more(&line) ? "\"-\" means no buttons, so nothing may follow it" : NULL;
    }
    for (; more(&line); line.at++) {
        if (!button_of(*line.at)) {
            return "only letters of " REPLAY_LETTERS ", or \"-\", may follow the number of frames";
        }
        r->buttons |= button_of(*line.at);
    }
    return NULL;
}

/* Reads on to a stretch with ticks left in it. */
static bool find_stretch(replay *r) {
    while (!r->error && r->ticks_left == 0 && r->next < r->end) {
        text comment;
        text line = take_line(r, &comment);
        if (take(&line, "\xff\xfe") || take(&line, "\xfe\xff")) {
            r->error = "the file is UTF-16; save it as UTF-8";
        } else if (more(&line)) {
            r->error = is_digit(*line.at) ? read_stretch(r, line) : read_setup(r, line);
        } else {
            r->error = read_comment(r, comment);
        }
    }
    return !r->error && r->ticks_left > 0;
}

bool replay_open(replay *r, const char *source, size_t size) {
    return replay_open_for(r, NULL, source, size);
}

bool replay_open_for(replay *r, const char *game_name, const char *source, size_t size) {
    const replay start = {.game = game_name, .next = source, .end = source + size};
    *r = start;
    while (find_stretch(r)) {
        r->ticks_left = 0;
    }
    if (r->error) {
        return false;
    }
    const game_setup setup = r->setup;
    *r = start;
    r->setup = setup;
    return true;
}

bool replay_next(replay *r, uint32_t *buttons) {
    if (!find_stretch(r)) {
        return false;
    }
    r->ticks_left--;
    *buttons = r->buttons;
    return true;
}

int32_t replay_next_stretch(replay *r, uint32_t *buttons) {
    if (!find_stretch(r)) {
        return 0;
    }
    const int32_t ticks = (int32_t)r->ticks_left;
    r->ticks_left = 0;
    *buttons = r->buttons;
    return ticks;
}
