#include "window.h"

#include "controls.h"
#include "system.h"

enum { TICK_NANOSECONDS = 1000000000 / 60, MAX_CATCH_UP = 4 };

static SDL_Window *window;
static SDL_Renderer *renderer;
static SDL_Texture *texture;
static int64_t next_tick;

/* With no display, SDL falls back on a driver that shows nothing, and the game would run unseen. */
static bool is_unseen(void) {
    const char *driver = SDL_GetCurrentVideoDriver();
    return !SDL_getenv("SDL_VIDEODRIVER") &&
           (SDL_strcmp(driver, "offscreen") == 0 || SDL_strcmp(driver, "dummy") == 0);
}

static bool create(void) {
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        return false;
    }
    if (is_unseen()) {
        SDL_SetError("there is no display");
        return false;
    }
    const int32_t scale = the_game.scale > 0 ? the_game.scale : 1;
    window =
        SDL_CreateWindow(the_game.name, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                         the_game.width * scale, the_game.height * scale, SDL_WINDOW_RESIZABLE);
    renderer = window ? SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC) : NULL;
    texture = renderer
                  ? SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STREAMING,
                                      the_game.width, the_game.height)
                  : NULL;
    return texture && SDL_RenderSetLogicalSize(renderer, the_game.width, the_game.height) == 0;
}

bool window_open(void) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    if (!create()) {
        complain("cannot open a window: %s. --headless runs without one.", SDL_GetError());
        window_close();
        return false;
    }
    if (SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) != 0) {
        complain("gamepads will not work: %s", SDL_GetError());
    }
    next_tick = nanoseconds();
    return true;
}

void window_close(void) {
    if (renderer) {
        SDL_DestroyRenderer(renderer);
    }
    SDL_Quit();
}

int32_t window_wait(void) {
    int64_t now = nanoseconds();
    for (; now < next_tick; now = nanoseconds()) {
        SDL_Delay(1);
    }
    const int64_t due = (now - next_tick) / TICK_NANOSECONDS + 1;
    next_tick += due * TICK_NANOSECONDS;
    return due > MAX_CATCH_UP ? MAX_CATCH_UP : (int32_t)due;
}

bool window_poll(void) {
    bool open = true;
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        const bool pressed = event.type == SDL_KEYDOWN && !event.key.repeat;
        if (event.type == SDL_QUIT || (pressed && event.key.keysym.sym == SDLK_ESCAPE)) {
            open = false;
        } else if (pressed && event.key.keysym.sym == SDLK_F11) {
            const bool full = SDL_GetWindowFlags(window) & SDL_WINDOW_FULLSCREEN;
            SDL_SetWindowFullscreen(window, full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
        }
        controls_notice(&event);
    }
    return open;
}

void window_show(const grz_canvas *screen) {
    SDL_UpdateTexture(texture, NULL, screen->rgba, screen->width * 4);
    SDL_RenderClear(renderer);
    SDL_RenderCopy(renderer, texture, NULL, NULL);
    SDL_RenderPresent(renderer);
}
