// From GLFW's events to the controls' strokes and pointer.
#include "window.h"

#include <GLFW/glfw3.h>

enum { HURRY_FACTOR = 4 };

static int name_key(int key) {
    // In the order of NamedKey.
    static const int NAMED[] = {GLFW_KEY_LEFT, GLFW_KEY_RIGHT, GLFW_KEY_UP,     GLFW_KEY_DOWN,
                                GLFW_KEY_HOME, GLFW_KEY_END,   GLFW_KEY_ESCAPE, GLFW_KEY_BACKSPACE};
    for (int index = 0; index < SCRIM_COUNT(NAMED); index++) {
        if (key == NAMED[index]) {
            return KEY_LEFT + index;
        }
    }
    return key >= GLFW_KEY_F1 && key <= GLFW_KEY_F12 ? KEY_F1 + key - GLFW_KEY_F1 : 0;
}

static void strike(Window *window, int key) {
    Stroke stroke = window->stroke;
    stroke.key = key;
    if (!controls_is_looking(window->controls)) {
        controls_act(window->controls, keys_find(stroke));
    }
}

/// GLFW names a key by its place on a US keyboard. What it types follows, unless Ctrl is held.
static void on_key(GLFWwindow *handle, int key, int code, int action, int modifiers) {
    Window *window = glfwGetWindowUserPointer(handle);
    if (action == GLFW_RELEASE) {
        return;
    }
    int place = key >= GLFW_KEY_SPACE && key <= GLFW_KEY_GRAVE_ACCENT ? key : 0;
    window->stroke = (Stroke){.key = place,
                              .shift = modifiers & GLFW_MOD_SHIFT,
                              .control = modifiers & GLFW_MOD_CONTROL,
                              .is_repeat = action == GLFW_REPEAT};
    if (name_key(key)) {
        strike(window, name_key(key));
    } else if (window->stroke.control && place) {
        const char *name = glfwGetKeyName(key, code);
        strike(window, keys_from_character(name ? (unsigned char)name[0] : 0, place));
    }
}

static void on_character(GLFWwindow *handle, unsigned character) {
    Window *window = glfwGetWindowUserPointer(handle);
    window->stroke.control = false;
    strike(window, keys_from_character(character, window->stroke.key));
}

static bool is_down(GLFWwindow *handle, int key) {
    return glfwGetKey(handle, key) == GLFW_PRESS;
}

static bool is_shift_down(GLFWwindow *handle) {
    return is_down(handle, GLFW_KEY_LEFT_SHIFT) || is_down(handle, GLFW_KEY_RIGHT_SHIFT);
}

/// An event happens where the pointer last moved to. GLFW would ask where it is by now.
static void point(GLFWwindow *handle, ScrimPointer pointer) {
    Window *window = glfwGetWindowUserPointer(handle);
    pointer.x = window->pointer.x;
    pointer.y = window->pointer.y;
    pointer.shift = is_shift_down(handle);
    pointer.control =
        is_down(handle, GLFW_KEY_LEFT_CONTROL) || is_down(handle, GLFW_KEY_RIGHT_CONTROL);
    controls_point(window->controls, pointer);
}

static void on_move(GLFWwindow *handle, double x, double y) {
    Window *window = glfwGetWindowUserPointer(handle);
    window->pointer = (Spot){x * window->pixels_per_unit, y * window->pixels_per_unit};
    point(handle, (ScrimPointer){.kind = SCRIM_POINTER_MOVE});
}

static void on_button(GLFWwindow *handle, int button, int action, int modifiers) {
    (void)modifiers;
    static const ScrimButton BUTTONS[] = {[GLFW_MOUSE_BUTTON_LEFT] = SCRIM_BUTTON_LEFT,
                                          [GLFW_MOUSE_BUTTON_RIGHT] = SCRIM_BUTTON_RIGHT,
                                          [GLFW_MOUSE_BUTTON_MIDDLE] = SCRIM_BUTTON_MIDDLE};
    ScrimPointerKind kind = action == GLFW_PRESS ? SCRIM_POINTER_PRESS : SCRIM_POINTER_RELEASE;
    if (button < SCRIM_COUNT(BUTTONS)) {
        point(handle, (ScrimPointer){.kind = kind, .button = BUTTONS[button]});
    }
}

static void on_scroll(GLFWwindow *handle, double x, double y) {
    point(handle, (ScrimPointer){.kind = SCRIM_POINTER_SCROLL, .scroll_x = x, .scroll_y = y});
}

static void on_enter(GLFWwindow *handle, int has_entered) {
    if (!has_entered) {
        point(handle, (ScrimPointer){.kind = SCRIM_POINTER_LEAVE});
    }
}

static void on_damage(GLFWwindow *handle) {
    Window *window = glfwGetWindowUserPointer(handle);
    window->shown = 0;
}

void window_listen(Window *window) {
    glfwSetWindowUserPointer(window->handle, window);
    glfwSetKeyCallback(window->handle, on_key);
    glfwSetCharCallback(window->handle, on_character);
    glfwSetCursorPosCallback(window->handle, on_move);
    glfwSetMouseButtonCallback(window->handle, on_button);
    glfwSetScrollCallback(window->handle, on_scroll);
    glfwSetCursorEnterCallback(window->handle, on_enter);
    glfwSetWindowRefreshCallback(window->handle, on_damage);
}

/// These keys go by their places, so that they lie under the left hand on any layout.
bool window_fly(Window *window) {
    GLFWwindow *handle = window->handle;
    float pace = is_shift_down(handle) ? HURRY_FACTOR : 1;
    ScrimVec3 way = {pace * (is_down(handle, GLFW_KEY_D) - is_down(handle, GLFW_KEY_A)),
                     pace * (is_down(handle, GLFW_KEY_E) - is_down(handle, GLFW_KEY_Q)),
                     pace * (is_down(handle, GLFW_KEY_W) - is_down(handle, GLFW_KEY_S))};
    bool is_flying = controls_is_looking(window->controls) && (way.x || way.y || way.z);
    double now = scrim_clock_seconds();
    if (is_flying && window->flown_at > 0) {
        controls_fly(window->controls, way, now - window->flown_at);
    }
    window->flown_at = is_flying ? now : 0;
    return is_flying;
}
