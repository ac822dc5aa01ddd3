#define SDL_MAIN_HANDLED
#include "editor.h"

#include <SDL.h>

#include <string.h>

enum { WIDTH = 1040, HEIGHT = 680, MIN_WIDTH = 640, MIN_HEIGHT = 480, POLL_MILLISECONDS = 4 };

static const grz_vec nowhere = {-1, -1};

/* The title spells out names, which the window's own font shows only in capitals. */
static phrase title_of(const editor *tuning) {
    static const char *const mode_names[CLOSED + 1] = {[EDITING] = "",
                                                       [DRAGGING] = " - dragging",
                                                       [RENAMING] = " - renaming",
                                                       [ASKING] = " - save?",
                                                       [CLOSED] = ""};
    const grz_hitbox *selected = selected_hitbox(tuning);
    const char *name = tuning->mode == RENAMING ? tuning->typed.text
                       : selected               ? selected->name
                                                : NULL;
    phrase hits = probe_hits(tuning);
    return phrase_of(
        "graze tune - %s%s - frame %d%s%s%s%s%s", quoted(base_name(tuning->edits.path)).text,
        edit_is_unsaved(&tuning->edits) ? "*" : "", tuning->frame, mode_names[tuning->mode],
        name ? " - " : "", name ? quoted(name).text : "", *hits.text ? " - hit " : "", hits.text);
}

static bool show(const editor *tuning, SDL_Window *window) {
    SDL_Surface *target = SDL_GetWindowSurface(window);
    SDL_Surface *drawn = SDL_CreateRGBSurfaceWithFormat(0, tuning->width, tuning->height, 32,
                                                        SDL_PIXELFORMAT_RGBA32);
    bool shown = target && drawn;
    if (shown) {
        grz_canvas canvas = {
            .rgba = drawn->pixels, .width = drawn->w, .height = drawn->h, .pitch = drawn->pitch};
        paint_editor(tuning, &canvas);
        SDL_SetSurfaceBlendMode(drawn, SDL_BLENDMODE_NONE);
        SDL_BlitSurface(drawn, NULL, target, NULL);
        SDL_UpdateWindowSurface(window);
        SDL_SetWindowTitle(window, title_of(tuning).text);
    }
    SDL_FreeSurface(drawn);
    return shown;
}

static void follow_size(editor *tuning, SDL_Window *window) {
    int width;
    int height;
    SDL_GetWindowSize(window, &width, &height);
    editor_resize(tuning, SDL_max(width, MIN_WIDTH), SDL_max(height, MIN_HEIGHT));
}

static void handle(editor *tuning, SDL_Window *window, const SDL_Event *event) {
    switch (event->type) {
    case SDL_QUIT:
        ask_to_close(tuning);
        break;
    case SDL_KEYDOWN:
        handle_key(tuning, event->key.keysym);
        break;
    case SDL_TEXTINPUT:
        handle_text(tuning, event->text.text);
        break;
    case SDL_MOUSEMOTION:
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
    case SDL_MOUSEWHEEL:
        handle_mouse(tuning, event);
        break;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_SIZE_CHANGED) {
            follow_size(tuning, window);
        } else if (event->window.event == SDL_WINDOWEVENT_LEAVE && tuning->mode != DRAGGING) {
            tuning->mouse = nowhere;
        }
        break;
    default:
        break;
    }
}

static bool frame_is_over(const editor *tuning, uint32_t began) {
    int32_t stated = current_frame(tuning)->milliseconds;
    return SDL_GetTicks() - began >= (stated > 0 ? (uint32_t)stated : 100);
}

/* False if the animation's next frame comes first. This polls because on X11, SDL_WaitEvent wakes
 * itself with a message to the window over a second connection. A busy server may read that after
 * the window has gone, and Xlib then ends the program with an error. */
static bool await_event(const editor *tuning, uint32_t frame_began, SDL_Event *event) {
    while (!SDL_PollEvent(event)) {
        if (tuning->playing && frame_is_over(tuning, frame_began)) {
            return false;
        }
        SDL_Delay(POLL_MILLISECONDS);
    }
    return true;
}

/* Paints only when something has happened, so an idle window costs next to nothing. */
static exit_status run_window(editor *tuning, SDL_Window *window) {
    uint32_t frame_began = 0;
    follow_size(tuning, window);
    fit_view(tuning);
    while (tuning->mode != CLOSED) {
        if (!show(tuning, window)) {
            return bad_input("the window cannot be painted: %s", SDL_GetError());
        }
        bool was_playing = tuning->playing;
        SDL_Event event;
        bool waiting = await_event(tuning, frame_began, &event);
        for (; waiting && tuning->mode != CLOSED; waiting = SDL_PollEvent(&event)) {
            handle(tuning, window, &event);
        }
        bool due = frame_is_over(tuning, frame_began);
        if (was_playing && tuning->playing && due) {
            play_next_frame(tuning);
        }
        frame_began = !was_playing || due ? SDL_GetTicks() : frame_began;
    }
    return EXIT_OK;
}

/* With no display, SDL falls back on a driver whose windows nobody could see or close. */
static SDL_Window *open_window(void) {
    SDL_SetMainReady();
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        return NULL;
    }
    const char *driver = SDL_GetCurrentVideoDriver();
    if (strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0) {
        SDL_SetError("there is no display");
        return NULL;
    }
    if (strcmp(driver, "x11") == 0) {
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0"); /* X11 shows pixels without OpenGL */
    }
    SDL_Rect room = {0, 0, WIDTH, HEIGHT};
    SDL_GetDisplayUsableBounds(0, &room);
    SDL_Window *window =
        SDL_CreateWindow("graze tune", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                         SDL_min(WIDTH, room.w), SDL_min(HEIGHT, room.h), SDL_WINDOW_RESIZABLE);
    SDL_SetWindowMinimumSize(window, MIN_WIDTH, MIN_HEIGHT);
    return window;
}

static exit_status tune(const arguments *given, const asset *loaded) {
    exit_status status = check_editable(given, loaded);
    if (status != EXIT_OK) {
        return status;
    }
    editor tuning = {.edits = edit_session_of(loaded),
                     .selected = -1,
                     .tool = GRZ_BOX,
                     .grid = 1,
                     .probe_radius = given_number(given, "--probe", 1),
                     .viewport = {.zoom = 1},
                     .mouse = nowhere};
    SDL_Window *window = open_window();
    status =
        window ? run_window(&tuning, window)
               : bad_input("a window cannot be opened: %s; 'graze draw' and 'graze fit' need none",
                           SDL_GetError());
    SDL_Quit();
    edit_session_free(&tuning.edits);
    return status;
}

static exit_status run(const arguments *given) {
    return with_asset(given, tune);
}

static const option options[] = {
    {"--probe", OPTION_NUMBER, "RADIUS", "of the bullet that follows the mouse (1)", .max = 64},
    {0},
};

const verb tune_verb = {
    .name = "tune",
    .summary = "edit a sprite's hitboxes in a window",
    .operands = "SPRITE",
    .min_files = 1,
    .max_files = 1,
    .details =
        "Opens a window in which to add, drag, resize, rename and delete hitboxes, and to try\n"
        "them with a bullet that follows the mouse. The keys are listed in the window. It\n"
        "saves to NAME.hitbox.json beside the sprite, and never changes the sprite's file.\n",
    .examples = "  graze tune ship.aseprite\n"
                "  graze tune sheet.png --frame-size 16x24 --probe 3\n",
    .options = {options, sprite_options},
    .run = run,
};
