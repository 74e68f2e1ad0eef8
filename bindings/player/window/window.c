// Making the window, and keeping it drawn.
#include "window.h"

#include <GLFW/glfw3.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/// In points.
enum { FIRST_HEIGHT = 960, NARROWEST_FIRST_WIDTH = 800, LEAST_WIDTH = 480, LEAST_HEIGHT = 360 };
#define SCREEN_SHARE 0.9
#define FLIGHT_SECONDS (1 / 120.0)

/// Darker than the panel but not black, so that a dark picture's edge can be seen.
static const ScrimVec3 SURROUND = {0.055f, 0.059f, 0.067f};

static const char ADVICE[] = "\"scrim render SCRIPT -o film.mp4\" draws a cutscene without one";

static const char *describe_failure(void) {
    const char *description = NULL;
    glfwGetError(&description);
    return description ? description : "no reason given";
}

/// The renderer's functions come from EGL, and so the window's context must too.
static GLFWwindow *create(const char *title, bool is_es) {
    const char *wanted = getenv("SCRIM_GL");
    if (wanted && strcmp(wanted, is_es ? "core" : "es") == 0) {
        return NULL;
    }
    glfwDefaultWindowHints();
    glfwWindowHint(GLFW_CONTEXT_CREATION_API, GLFW_EGL_CONTEXT_API);
    glfwWindowHint(GLFW_CLIENT_API, is_es ? GLFW_OPENGL_ES_API : GLFW_OPENGL_API);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, is_es ? 3 : 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, is_es ? 1 : 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, is_es ? GLFW_OPENGL_ANY_PROFILE : GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_ALPHA_BITS, 0);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "Scrim");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "scrim");
    return glfwCreateWindow(LEAST_WIDTH, LEAST_HEIGHT, title, NULL, NULL);
}

static void measure(Window *window) {
    float scale = 1;
    int units = 0;
    glfwGetWindowContentScale(window->handle, &scale, NULL);
    glfwGetFramebufferSize(window->handle, &window->controls->width, &window->controls->height);
    window->controls->scale = scale;
    glfwGetWindowSize(window->handle, &units, NULL);
    window->pixels_per_unit = units > 0 ? (double)window->controls->width / units : 1;
}

/// As wide as the picture is at that height, where the screen has room.
static void choose_size(Window *window) {
    Controls *controls = window->controls;
    int screen_width = 0, screen_height = 0;
    GLFWmonitor *monitor = glfwGetPrimaryMonitor();
    if (monitor) {
        glfwGetMonitorWorkarea(monitor, NULL, NULL, &screen_width, &screen_height);
    }
    measure(window);
    double unit = window->pixels_per_unit, point = controls->scale / unit;
    double widest = screen_width > 0 ? SCREEN_SHARE * screen_width : SCRIM_PICTURE_MAX_SIDE;
    double tallest = screen_height > 0 ? SCREEN_SHARE * screen_height : SCRIM_PICTURE_MAX_SIDE;
    double height = fmin(FIRST_HEIGHT * point, tallest);
    controls->width = (int)(widest * unit);
    controls->height = (int)(height * unit);
    double width = fmax(controls_film_box(controls).width / unit, NARROWEST_FIRST_WIDTH * point);
    glfwSetWindowSizeLimits(window->handle, (int)(LEAST_WIDTH * point), (int)(LEAST_HEIGHT * point),
                            GLFW_DONT_CARE, GLFW_DONT_CARE);
    glfwSetWindowSize(window->handle, (int)fmin(width, widest), (int)height);
}

static void copy_text(const char *text) {
    glfwSetClipboardString(NULL, text);
}

bool window_open(Window *window, const char *script, Controls *controls, ScrimError *error) {
    *window = (Window){.controls = controls};
    if (!glfwInit()) {
        return SCRIM_FAIL(error, SCRIM_ERROR_GRAPHICS,
                          "there is no display to open a window on (%s).\n%s.", describe_failure(),
                          ADVICE);
    }
    const char *slash = strrchr(script, '/');
    char title[512];
    snprintf(title, sizeof title, "%s - Scrim", slash ? slash + 1 : script);
    if (!(window->handle = create(title, false)) && !(window->handle = create(title, true))) {
        return SCRIM_FAIL(error, SCRIM_ERROR_GRAPHICS,
                          "cannot open a window with OpenGL 4.3 or OpenGL ES 3.1 (%s).\n%s.",
                          describe_failure(), ADVICE);
    }
    glfwMakeContextCurrent(window->handle);
    glfwSwapInterval(1);
    if (!(window->compositor = scrim_compositor_create(error))) {
        return false;
    }
    window->cursors[SCRIM_CURSOR_HAND] = glfwCreateStandardCursor(GLFW_HAND_CURSOR);
    window->cursors[SCRIM_CURSOR_SIDEWAYS] = glfwCreateStandardCursor(GLFW_HRESIZE_CURSOR);
    window->cursors[SCRIM_CURSOR_UPRIGHT] = glfwCreateStandardCursor(GLFW_VRESIZE_CURSOR);
    controls->copy = copy_text;
    choose_size(window);
    window_listen(window);
    glfwShowWindow(window->handle);
    return true;
}

void window_close(Window *window) {
    scrim_compositor_destroy(window->compositor);
    glfwTerminate();
}

void window_wake(void) {
    glfwPostEmptyEvent();
}

static bool draw(Window *window, ScrimError *error) {
    Controls *controls = window->controls;
    ScrimLayer layers[LAYER_COUNT];
    measure(window);
    if (controls->width < 1 || controls->height < 1) {
        return true;
    }
    if (!controls_layers(controls, layers, error)) {
        return false;
    }
    uint64_t digest = (uint64_t)controls->width << 32 | (uint64_t)controls->height;
    for (int index = 0; index < LAYER_COUNT; index++) {
        uint64_t pixels = layers[index].pixels ? layers[index].digest : 0;
        digest = scrim_hash_bytes(digest, &pixels, sizeof pixels);
        digest = scrim_hash_bytes(digest, &layers[index].box, sizeof layers[index].box);
    }
    if (digest == window->shown) {
        return true;
    }
    window->shown = digest;
    if (!scrim_compositor_draw(window->compositor, controls->height, SURROUND, layers, LAYER_COUNT,
                               error)) {
        return false;
    }
    glfwSwapBuffers(window->handle);
    return true;
}

static void show_cursor(Window *window) {
    const Controls *controls = window->controls;
    ScrimCursor cursor =
        controls->report.status.is_over_option ? SCRIM_CURSOR_HAND : controls->cursor;
    if (cursor != window->cursor) {
        window->cursor = cursor;
        glfwSetCursor(window->handle, window->cursors[cursor]);
    }
}

bool window_turn(Window *window, ScrimError *error) {
    Controls *controls = window->controls;
    bool is_flying = window_fly(window);
    if (!draw(window, error)) {
        return false;
    }
    show_cursor(window);
    if (is_flying) {
        glfwWaitEventsTimeout(FLIGHT_SECONDS);
    } else if (controls->notice_ends > 0) {
        glfwWaitEventsTimeout(fmax(controls->notice_ends - scrim_clock_seconds(), FLIGHT_SECONDS));
    } else {
        glfwWaitEvents();
    }
    controls->wants_to_quit = controls->wants_to_quit || glfwWindowShouldClose(window->handle);
    return true;
}
