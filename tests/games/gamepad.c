/* The gamepad, through SDL's virtual joystick. */
#include "support/testing.h"

#include "desktop/controls.h"
#include "desktop/window.h"

static uint32_t buttons(void) {
    assert_true(window_poll());
    return controls_read();
}

TEST(a_pad_can_be_plugged_in_played_and_pulled_out) {
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    assert_true(window_open());
    const int index = SDL_JoystickAttachVirtual(
        SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0);
    SDL_Joystick *pad = SDL_JoystickOpen(index);
    assert_non_null(pad);
    assert_int_equal(buttons(), 0);

    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, -30000);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, 3000);
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, 1);
    assert_int_equal(buttons(), BUTTON_LEFT | BUTTON_A);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, 0);
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_DPAD_UP, 1);
    assert_int_equal(buttons(), BUTTON_UP | BUTTON_A);

    /* A tap that ends before the next tick still counts, once. */
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_B, 1);
    SDL_JoystickUpdate();
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_B, 0);
    assert_int_equal(buttons(), BUTTON_UP | BUTTON_A | BUTTON_BOMB);
    assert_int_equal(buttons(), BUTTON_UP | BUTTON_A);

    SDL_JoystickDetachVirtual(index);
    assert_int_equal(buttons(), 0);
    window_close();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pad_can_be_plugged_in_played_and_pulled_out)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
