/* Drives the window with real mouse and key events, on an X server of its own. Events arrive in
 * order, so each test waits on the window's title or pixels, and never on the clock. */
#include "fixtures.h"

#include <X11/Xlib.h>
#include <X11/Xutil.h>

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { HIT_COLOR = 0xfff45c, PATIENCE = 60 /* seconds */ };

static Display *display;
static Window window;
static pid_t child;
static char title[512];
static grz_vec origin; /* of the sprite, in the window */
static double zoom;

static bool keep_waiting(time_t began) {
    nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
    if (time(NULL) - began > PATIENCE) {
        fail_msg("waited in vain; the title is: %s", title);
    }
    return true;
}

#define WAIT_UNTIL(condition)                                                                      \
    for (time_t began = time(NULL); !(condition) && keep_waiting(began);) {                        \
    }

static bool title_has(const char *part) {
    Window root;
    Window parent;
    Window *windows = NULL;
    unsigned count = 0;
    XQueryTree(display, DefaultRootWindow(display), &root, &parent, &windows, &count);
    for (unsigned i = 0; i < count; i++) {
        XTextProperty name;
        if (XGetWMName(display, windows[i], &name)) {
            snprintf(title, sizeof title, "%s$", (const char *)name.value);
            window = windows[i];
            XFree(name.value);
        }
    }
    XFree(windows);
    return strstr(title, part) != NULL;
}

/* A $ stands for the title's end. */
static void await_title(const char *part) {
    WAIT_UNTIL(title_has(part));
}

/* The rectangle around a colour in the window; it has no width if the colour is not there. */
static grz_rect color_bounds(unsigned long color) {
    XWindowAttributes size;
    XGetWindowAttributes(display, window, &size);
    XImage *image = XGetImage(display, window, 0, 0, (unsigned)size.width, (unsigned)size.height,
                              AllPlanes, ZPixmap);
    grz_rect found = {0};
    for (int32_t y = 0; image && y < size.height; y++) {
        for (int32_t x = 0; x < size.width; x++) {
            if ((XGetPixel(image, x, y) & 0xffffff) == color) {
                include_pixel(&found, x, y);
            }
        }
    }
    if (image) {
        XDestroyImage(image);
    }
    return found;
}

/* Learns where the sprite is from its first frame's art, the box (4, 4, 8, 8). */
static bool locate(void) {
    grz_rect art = color_bounds(ART_COLOR);
    zoom = art.width / 8;
    origin = (grz_vec){art.x - 4 * zoom, art.y - 4 * zoom};
    return art.width > 0 && art.width == art.height;
}

static void point_at(double x, double y) {
    run(0, "xdotool mousemove --window %lu %.0f %.0f", window, origin.x + x * zoom,
        origin.y + y * zoom);
}

static void press(const char *keys) {
    run(0, "xdotool key --delay 0 %s", keys);
}

static void drag(double x, double y, double to_x, double to_y) {
    point_at(x, y);
    run(0, "xdotool mousedown 1");
    point_at((x + to_x) / 2, (y + to_y) / 2);
    point_at(to_x, to_y);
    run(0, "xdotool mouseup 1");
}

static void open_window(const char *keys) {
    write_sheet(keys);
    title[0] = 0;
    child = fork();
    if (child == 0) {
        execl(GRAZE_COMMAND, "graze", "tune", "sheet.png", (char *)NULL);
        _exit(127);
    }
    await_title("\"sheet.png\" - frame 0");
    run(0, "xdotool mousemove --window %lu 2 2", window);
    XSetInputFocus(display, window, RevertToPointerRoot, CurrentTime);
    WAIT_UNTIL(locate());
}

/* As the close button does. */
static void click_close(void) {
    XEvent event = {.xclient = {.type = ClientMessage,
                                .window = window,
                                .format = 32,
                                .message_type = XInternAtom(display, "WM_PROTOCOLS", False)}};
    event.xclient.data.l[0] = (long)XInternAtom(display, "WM_DELETE_WINDOW", False);
    XSendEvent(display, window, False, NoEventMask, &event);
    XFlush(display);
}

static void await_exit(void) {
    int status = -1;
    WAIT_UNTIL(waitpid(child, &status, WNOHANG) == child);
    child = 0;
    assert_int_equal(status, 0);
}

static void assert_file_has(const char *expected) {
    run(0, "graze inspect --json sheet.png");
    assert_printed_has(expected);
}

static void save_and_expect(const char *expected) {
    await_title("\"sheet.png\"* - ");
    press("ctrl+s");
    await_title("\"sheet.png\" - ");
    assert_file_has(expected);
}

static int close_window(void **state) {
    if (child > 0) {
        kill(child, SIGKILL);
        waitpid(child, NULL, 0);
    }
    return leave_folder(state);
}

TEST(a_box_is_added_moved_resized_renamed_and_deleted) {
    open_window("");
    drag(1, 2, 6, 5);
    save_and_expect(
        "{'frames': [{'hitboxes': [{'name': 'box', 'box': [1, 2, 5, 3]}]}, {'hitboxes': []}]}");
    drag(3, 3.5, 5, 7.5);
    drag(8, 9, 11.2, 12.8);
    drag(3, 9.5, 2, 3);
    press("shift+Up a Return");
    await_title("renaming");
    run(0, "xdotool type --delay 0 'Weak qx' && xdotool key BackSpace Return");
    save_and_expect("{'frames': [{'hitboxes': [{'name': 'Weak q', 'box': [2, 5, 9, 7]}]},"
                    "{'hitboxes': [{'name': 'Weak q', 'box': [2, 5, 9, 7]}]}]}");
    press("Right Delete");
    save_and_expect("{'frames': [{'hitboxes': [{'name': 'Weak q'}]}, {'hitboxes': []}]}");
    press("q");
    await_exit();
}

TEST(round_shapes_and_polygons_have_handles) {
    open_window("");
    press("c");
    drag(8, 8, 10, 8);
    drag(10, 8, 11.5, 8);
    press("k");
    drag(8, 8, 8, 12);
    drag(8, 12, 8, 14);
    drag(9, 11, 10, 11);
    press("p");
    drag(4, 0, 12, 4);
    drag(12, 2, 15, 2);
    drag(8, 4, 8, 6);
    point_at(8, 15);
    press("o");
    save_and_expect("{'frames': [{'pivot': [8, 15], 'hitboxes': [{'circle': [8, 8, 3.5]}, "
                    "{'capsule': [8, 8, 8, 14, 2]},"
                    "{'polygon': [[4, 2], [6, 0], [10, 0], [15, 2], [8, 6]]}]}, {}]}");
    press("Tab f");
    save_and_expect("{'frames': [{'hitboxes': [{'circle': [8, 8, 5.75]}, {}, {}]}, {}]}");
}

TEST(undo_and_redo_take_whole_steps) {
    open_window("'hitboxes': [{'name': 'core', 'box': [6, 6, 3, 3]}]");
    drag(7.5, 7.5, 3.5, 9.5);
    press("a Right Delete");
    await_title("* - frame 1");
    press("ctrl+z ctrl+z ctrl+z");
    await_title("\"sheet.png\" - frame 0"); /* as it was saved, where the first change was */
    press("ctrl+z ctrl+y ctrl+shift+z");
    save_and_expect("{'frames': [{'hitboxes': [{'box': [2, 8, 3, 3]}]}, {'hitboxes': [{'box': [2, "
                    "8, 3, 3]}]}]}");
    press("ctrl+z");
    save_and_expect("{'frames': [{'hitboxes': [{'box': [2, 8, 3, 3]}]}, {'hitboxes': [{'box': [6, "
                    "6, 3, 3]}]}]}");

    point_at(13, 13);
    run(0, "xdotool mousedown 1");
    point_at(15, 15);
    await_title("* - frame 1 - dragging");
    run(0, "xdotool key Escape mouseup 1");
    await_title("\"sheet.png\" - frame 1");
}

TEST(the_probe_lights_up_on_a_hit) {
    open_window("'frames': {'0': {'hitboxes': [{'name': 'core', 'circle': [8, 8, 2]}]}}");
    point_at(10.9, 8);
    await_title("frame 0 - hit \"core\"$");
    assert_true(color_bounds(HIT_COLOR).height > zoom);
    point_at(11.1, 8);
    await_title("frame 0$");
    assert_exactly(color_bounds(HIT_COLOR).width, 0);
    press("Up");
    await_title("hit \"core\"$");
    press("Left");
    await_title("frame 1 - hit the mask$");
    press("space");
    await_title("frame 0");
    await_title("frame 1");
}

TEST(the_wheel_zooms_about_the_mouse_and_the_right_button_pans) {
    open_window("");
    double first_zoom = zoom;
    grz_vec first_origin = origin;
    point_at(2, 2);
    run(0, "xdotool click 5");
    WAIT_UNTIL(locate() && zoom < first_zoom);
    assert_near(origin.x + 2 * zoom, first_origin.x + 2 * first_zoom, 1);
    grz_vec before = origin;
    run(0, "xdotool mousedown 3 mousemove_relative 30 20 mouseup 3");
    WAIT_UNTIL(locate() && origin.x == before.x + 30 && origin.y == before.y + 20);
    press("0");
    WAIT_UNTIL(locate() && zoom == first_zoom && origin.x == first_origin.x);
    run(0, "xdotool windowsize %lu 800 600", window);
    WAIT_UNTIL(locate() && origin.x == first_origin.x - 120);
    click_close();
    await_exit();
}

TEST(closing_with_unsaved_work_asks_first) {
    open_window("");
    drag(1, 1, 3, 3);
    await_title("* - frame 0 - \"box\"");
    click_close();
    await_title("save?");
    press("Escape");
    await_title("* - frame 0 - \"box\"");
    press("q d");
    await_exit();
    assert_file_has("{'frames': [{'hitboxes': []}, {}]}");

    open_window("");
    drag(1, 1, 3, 3);
    /* A save that fails keeps the window, and the work. */
    run(0, "mv sheet.hitbox.json old && mkdir sheet.hitbox.json");
    press("q");
    await_title("save?");
    press("s");
    await_title("* - frame 0 - \"box\"");
    run(0, "rmdir sheet.hitbox.json && ln old sheet.hitbox.json");
    press("q s");
    await_exit();
    assert_file_has("{'frames': [{'hitboxes': [{'box': [1, 1, 2, 2]}]}, {}]}");
    run(1, "grep box old"); /* the old file was replaced, not written to */
}

TEST(the_last_frame_can_show_through_and_the_position_is_shown) {
    enum { GHOST = 0x6f4856, POSITION = 0xc8d0e8 }; /* the first is art over a dark square */
    open_window("");
    assert_exactly(color_bounds(GHOST).width, 0);
    press("l");
    /* The other frame is 2 px wider on each side, and 4 px tall. */
    WAIT_UNTIL(color_bounds(GHOST).width > 0);
    assert_exactly(color_bounds(GHOST).width, 12 * zoom);
    assert_exactly(color_bounds(GHOST).height, 4 * zoom);
    press("l");
    WAIT_UNTIL(color_bounds(GHOST).width == 0);

    point_at(8, 8); /* "8, 8" is four letters of 12 px, less the gap after the last */
    WAIT_UNTIL(color_bounds(POSITION).width == 4 * 12 - 2);
    press("g g");
    point_at(8, 8.25);
    WAIT_UNTIL(color_bounds(POSITION).width == 7 * 12 - 2);
}

TEST(saving_keeps_properties_and_what_others_saved_meanwhile) {
#define CORE "{'name': 'core', 'box': [6, 6, 3, 3], 'properties': {'damage': 8}}"
    open_window("'hitboxes': [" CORE ", {'name': 'gone', 'point': [0, 0]}, {'name': 'moved', "
                "'point': [1, 1]}]");
    drag(7.5, 7.5, 3.5, 9.5);
    await_title("* - frame 0 - \"core\"");
    write_sheet("'pivot': [1, 2], 'hitboxes': [" CORE ", {'name': 'moved', 'point': [2, 2]}]");
    run(0, "graze fit sheet.png --save --frames 0");
    save_and_expect("{'frames': [{'pivot': [1, 2], 'hitboxes': [{'box': [2, 8, 3, 3]}, {'point': "
                    "[2, 2]}, {'name': 'body'}]}, {'hitboxes': [{'box': [6, 6, 3, 3]}, {}]}]}");
    run(0, "grep '2, 8, 3, 3' sheet.hitbox.json | grep '\"damage\": 8'");
}

/* A window may go, or not yet be shown, between one request and the next. */
static int ignore_error(Display *failed, XErrorEvent *error) {
    (void)failed;
    (void)error;
    return 0;
}

#define WINDOW_TEST(name) cmocka_unit_test_setup_teardown(name, enter_folder, close_window)

int main(int argc, char **argv) {
    if (argc == 1) {
        execlp("xvfb-run", "xvfb-run", "-a", "-s", "-screen 0 1280x800x24", argv[0], "inside",
               (char *)NULL);
        perror("xvfb-run");
        return 1;
    }
    display = XOpenDisplay(NULL);
    if (!display) {
        return 1;
    }
    XSetErrorHandler(ignore_error);
    XAutoRepeatOff(display);
    setenv("SDL_VIDEODRIVER", "x11", 1);
    /* Keep SDL off the desktop's message buses, and have it free what their library holds. */
    setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 1);
    setenv("DBUS_SYSTEM_BUS_ADDRESS", "disabled:", 1);
    setenv("SDL_SHUTDOWN_DBUS_ON_QUIT", "1", 1);
    const struct CMUnitTest tests[] = {
        WINDOW_TEST(a_box_is_added_moved_resized_renamed_and_deleted),
        WINDOW_TEST(round_shapes_and_polygons_have_handles),
        WINDOW_TEST(undo_and_redo_take_whole_steps),
        WINDOW_TEST(the_probe_lights_up_on_a_hit),
        WINDOW_TEST(the_wheel_zooms_about_the_mouse_and_the_right_button_pans),
        WINDOW_TEST(closing_with_unsaved_work_asks_first),
        WINDOW_TEST(the_last_frame_can_show_through_and_the_position_is_shown),
        WINDOW_TEST(saving_keeps_properties_and_what_others_saved_meanwhile),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    XCloseDisplay(display);
    return failed;
}
