/* Runs the_game in a window, or headless. GAME_ASSETS is its assets folder. */
#include <signal.h>
#include <stdlib.h>

#include "assets.h"
#include "controls.h"
#include "options.h"
#include "paint.h"
#include "recorder.h"
#include "replay.h"
#include "summary.h"
#include "window.h"

enum { EXIT_USAGE = 2, REFRESH_NANOSECONDS = 200000000 };

typedef struct run {
    options options;
    char *replay_text;
    replay replay;
    recorder recorder;
    grz_canvas screen;
    int64_t frames;
    int64_t next_refresh;
} run;

/* Ctrl+C ends a run in good order, with its recording and its screenshot. */
static volatile sig_atomic_t interrupted;

static void interrupt(int signal_number) {
    interrupted = signal_number;
}

static bool is_over(const run *r) {
    return interrupted || r->frames >= r->options.frames;
}

static void tick(run *r, uint32_t buttons) {
    const int64_t now = nanoseconds();
    if (now >= r->next_refresh) {
        assets_refresh();
        r->next_refresh = now + REFRESH_NANOSECONDS;
    }
    the_game.update(buttons);
    recorder_add(&r->recorder, buttons);
    r->frames++;
    if (r->options.trace) {
        print_trace();
    }
}

static void play_headless(run *r) {
    uint32_t buttons = 0;
    while (!is_over(r) && (!r->options.replay || replay_next(&r->replay, &buttons))) {
        tick(r, buttons);
    }
}

/* When a replay runs out, the player takes over. */
static void play_in_window(run *r) {
    while (!is_over(r)) {
        int32_t due = window_wait();
        if (!window_poll()) {
            break;
        }
        for (; due > 0 && !is_over(r); due--) {
            uint32_t buttons = controls_read();
            replay_next(&r->replay, &buttons);
            tick(r, buttons);
            time_recent_collisions(r->frames);
        }
        the_game.draw(&r->screen);
        window_show(&r->screen);
    }
}

static bool load_replay(run *r) {
    size_t size = 0;
    r->replay_text = read_whole_file(r->options.replay, &size);
    return r->replay_text && (replay_open_for(&r->replay, the_game.name, r->replay_text, size) ||
                              complain("%s: line %lld: %s", r->options.replay,
                                       (long long)r->replay.line, r->replay.error));
}

static bool prepare(run *r) {
    const options *o = &r->options;
    if (o->trace && !the_game.trace) {
        return complain("this game has no numbers for --trace");
    }
    if ((o->replay && !load_replay(r)) || (o->record && !check_writable(o->record)) ||
        (o->screenshot && !check_writable(o->screenshot))) {
        return false;
    }
    r->screen = (grz_canvas){.width = the_game.width, .height = the_game.height};
    r->screen.rgba = calloc((size_t)the_game.width * (size_t)the_game.height, 4);
    if (!r->screen.rgba) {
        return complain("out of memory");
    }
    paint_clear(&r->screen, 0);

    const game_setup setup = {.attract = !o->replay || r->replay.setup.attract,
                              .hitboxes = o->hitboxes || r->replay.setup.hitboxes};
    assets_use_folder(o->assets ? o->assets : GAME_ASSETS);
    return the_game.start(&setup) && (o->headless || window_open()) &&
           (!o->record || recorder_open(&r->recorder, o->record, &setup));
}

static bool save_screenshot(const run *r) {
    grz_report report = {0};
    the_game.draw(&r->screen);
    return grz_png_save(r->options.screenshot, r->screen.rgba, r->screen.width, r->screen.height,
                        &report) == GRZ_OK ||
           complain("%s", report.error);
}

static bool play(run *r) {
    signal(SIGINT, interrupt);
    signal(SIGTERM, interrupt);
    if (r->options.headless) {
        play_headless(r);
    } else {
        play_in_window(r);
        window_close();
    }
    const bool recorded = recorder_close(&r->recorder);
    const bool pictured = !r->options.screenshot || save_screenshot(r);
    if (!r->options.trace) {
        print_summary(r->frames);
    }
    const bool printed =
        (fflush(stdout) == 0 && !ferror(stdout)) || complain("cannot write to standard output");
    return recorded && pictured && printed;
}

int main(int argc, char **argv) {
    run r = {0};
    if (!options_parse(&r.options, argc, argv)) {
        return EXIT_USAGE;
    }
    if (r.options.help) {
        options_print_help();
        return EXIT_SUCCESS;
    }
    const bool played = prepare(&r) && play(&r);
    free(r.screen.rgba);
    free(r.replay_text);
    return played ? EXIT_SUCCESS : EXIT_FAILURE;
}
