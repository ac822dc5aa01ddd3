#include "controls.h"

#include "game.h"

enum { MAX_PADS = 8, STICK_DEAD_ZONE = 12000 };

typedef struct binding {
    int32_t code;
    uint32_t button;
} binding;

/* Keys go by their place on the keyboard, so Z and X are neighbours in any layout. */
static const binding keys[] = {
    {SDL_SCANCODE_LEFT, BUTTON_LEFT},
    {SDL_SCANCODE_A, BUTTON_LEFT},
    {SDL_SCANCODE_RIGHT, BUTTON_RIGHT},
    {SDL_SCANCODE_D, BUTTON_RIGHT},
    {SDL_SCANCODE_UP, BUTTON_UP},
    {SDL_SCANCODE_W, BUTTON_UP},
    {SDL_SCANCODE_DOWN, BUTTON_DOWN},
    {SDL_SCANCODE_S, BUTTON_DOWN},
    {SDL_SCANCODE_Z, BUTTON_A},
    {SDL_SCANCODE_SPACE, BUTTON_A},
    {SDL_SCANCODE_LSHIFT, BUTTON_B},
    {SDL_SCANCODE_RSHIFT, BUTTON_B},
    {SDL_SCANCODE_X, BUTTON_BOMB},
    {SDL_SCANCODE_P, BUTTON_PAUSE},
    {SDL_SCANCODE_RETURN, BUTTON_PAUSE},
    {SDL_SCANCODE_R, BUTTON_RESTART},
    {SDL_SCANCODE_C, BUTTON_REWIND},
    {SDL_SCANCODE_BACKSPACE, BUTTON_REWIND},
    {SDL_SCANCODE_H, BUTTON_HITBOXES},
    {SDL_SCANCODE_EQUALS, BUTTON_GROW},
    {SDL_SCANCODE_KP_PLUS, BUTTON_GROW},
    {SDL_SCANCODE_MINUS, BUTTON_SHRINK},
    {SDL_SCANCODE_KP_MINUS, BUTTON_SHRINK},
    {0, 0},
};

static const binding pad_buttons[] = {
    {SDL_CONTROLLER_BUTTON_DPAD_LEFT, BUTTON_LEFT},
    {SDL_CONTROLLER_BUTTON_DPAD_RIGHT, BUTTON_RIGHT},
    {SDL_CONTROLLER_BUTTON_DPAD_UP, BUTTON_UP},
    {SDL_CONTROLLER_BUTTON_DPAD_DOWN, BUTTON_DOWN},
    {SDL_CONTROLLER_BUTTON_A, BUTTON_A},
    {SDL_CONTROLLER_BUTTON_X, BUTTON_B},
    {SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, BUTTON_B},
    {SDL_CONTROLLER_BUTTON_B, BUTTON_BOMB},
    {SDL_CONTROLLER_BUTTON_START, BUTTON_PAUSE},
    {SDL_CONTROLLER_BUTTON_BACK, BUTTON_RESTART},
    {SDL_CONTROLLER_BUTTON_LEFTSHOULDER, BUTTON_REWIND},
    {SDL_CONTROLLER_BUTTON_Y, BUTTON_HITBOXES},
    {SDL_CONTROLLER_BUTTON_RIGHTSTICK, BUTTON_GROW},
    {SDL_CONTROLLER_BUTTON_LEFTSTICK, BUTTON_SHRINK},
    {0, 0},
};

static SDL_GameController *pads[MAX_PADS];
static uint32_t tapped;

static uint32_t bound_to(const binding *bindings, int32_t code) {
    while (bindings->button && bindings->code != code) {
        bindings++;
    }
    return bindings->button;
}

/* Lets go of every gamepad, and opens those that are plugged in now. */
static void find_pads(void) {
    for (int32_t i = 0; i < MAX_PADS; i++) {
        SDL_GameController *old = pads[i];
        pads[i] = SDL_IsGameController(i) ? SDL_GameControllerOpen(i) : NULL;
        if (old) {
            SDL_GameControllerClose(old);
        }
    }
}

void controls_notice(const SDL_Event *event) {
    if (event->type == SDL_KEYDOWN && !event->key.repeat) {
        tapped |= bound_to(keys, (int32_t)event->key.keysym.scancode);
    } else if (event->type == SDL_CONTROLLERBUTTONDOWN) {
        tapped |= bound_to(pad_buttons, event->cbutton.button);
    } else if (event->type == SDL_CONTROLLERDEVICEADDED ||
               event->type == SDL_CONTROLLERDEVICEREMOVED) {
        find_pads();
    }
}

static uint32_t read_axis(SDL_GameController *pad, SDL_GameControllerAxis axis, uint32_t less,
                          uint32_t more) {
    const int32_t tilt = SDL_GameControllerGetAxis(pad, axis);
    return tilt < -STICK_DEAD_ZONE ? less : tilt > STICK_DEAD_ZONE ? more : 0;
}

static uint32_t read_pad(SDL_GameController *pad) {
    uint32_t held = read_axis(pad, SDL_CONTROLLER_AXIS_LEFTX, BUTTON_LEFT, BUTTON_RIGHT) |
                    read_axis(pad, SDL_CONTROLLER_AXIS_LEFTY, BUTTON_UP, BUTTON_DOWN);
    for (const binding *b = pad_buttons; b->button; b++) {
        held |= SDL_GameControllerGetButton(pad, (SDL_GameControllerButton)b->code) ? b->button : 0;
    }
    return held;
}

uint32_t controls_read(void) {
    const uint8_t *down = SDL_GetKeyboardState(NULL);
    uint32_t held = tapped;
    tapped = 0;
    for (const binding *b = keys; b->button; b++) {
        held |= down[b->code] ? b->button : 0;
    }
    for (int32_t i = 0; i < MAX_PADS; i++) {
        held |= pads[i] ? read_pad(pads[i]) : 0;
    }
    return held;
}
