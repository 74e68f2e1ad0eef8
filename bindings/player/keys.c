#include "keys.h"

#include <scrim/stage/inspection.h>

#include <ctype.h>
#include <stdio.h>

typedef struct Binding {
    const char *meaning;
    Command command; ///< With none, the row is a heading or tells of a gesture.
    int keys[2], amounts[2];
    bool is_range; ///< The keys between the two count on from the first.
    bool shift, control, repeats;
    const char *gesture;
} Binding;

#define ONE(key, amount) .keys = {key}, .amounts = {amount}
#define PAIR(back, forward, amount) .keys = {back, forward}, .amounts = {-(amount), amount}
#define GUIDE(name) COMMAND_GUIDE, ONE(KEY_F1 + SCRIM_GUIDE_##name, SCRIM_GUIDE_##name)

static const Binding BINDINGS[] = {
    {.meaning = "Playing"},
    {"Play or pause", COMMAND_PLAY, ONE(' ', 0)},
    {"Step a frame", COMMAND_STEP, PAIR(KEY_LEFT, KEY_RIGHT, 1), .repeats = true},
    {"Step a second", COMMAND_STEP, PAIR(KEY_LEFT, KEY_RIGHT, SCRIM_TICKS_PER_SECOND),
     .shift = true, .repeats = true},
    {"Previous or next shot", COMMAND_SHOT, PAIR(KEY_UP, KEY_DOWN, 1), .repeats = true},
    {"Previous or next marker", COMMAND_MARKER, PAIR(',', '.', 1), .repeats = true},
    {"Start or end", COMMAND_EDGE, PAIR(KEY_HOME, KEY_END, 1)},
    {"Loop from or to here", COMMAND_LOOP, PAIR('i', 'o', 1)},
    {"Clear the loop", COMMAND_CLEAR_LOOP, ONE('x', 0)},
    {"Slower or faster", COMMAND_SPEED, PAIR('j', 'l', 1)},
    {"Normal speed", COMMAND_NORMAL_SPEED, ONE('k', 0)},
    {"Mute", COMMAND_MUTE, ONE('m', 0)},
    {.meaning = "Script"},
    {"Answer the question", COMMAND_ANSWER, .keys = {'1', '9'}, .amounts = {1}, .is_range = true},
    {"Forget all answers", COMMAND_FORGET, ONE(KEY_BACKSPACE, 0)},
    {"Reload", COMMAND_RELOAD, ONE('r', 0)},
    {.meaning = "Camera"},
    {"Free camera on or off", COMMAND_FREE, ONE('f', 0)},
    {"Orbit", .gesture = "Drag"},
    {"Pan", .gesture = "Shift Drag"},
    {"Look; fly with WASD, Q, E", .gesture = "Right-drag"},
    {"Move closer", .gesture = "Scroll"},
    {"Change the lens", .gesture = "Ctrl Scroll"},
    {"Frame everything", COMMAND_FRAME_ALL, ONE('a', 0)},
    {"Copy the view as a shot", COMMAND_COPY_SHOT, ONE('c', 0)},
    {.meaning = "Overlays"},
    {"Bones", GUIDE(BONES)},
    {"Colliders", GUIDE(COLLIDERS)},
    {"Contacts", GUIDE(CONTACTS)},
    {"Wind", GUIDE(WIND)},
    {"Lights", GUIDE(LIGHTS)},
    {"Triggers", GUIDE(TRIGGERS)},
    {"Next debug view", COMMAND_VIEW, ONE('v', 1)},
    {"Previous debug view", COMMAND_VIEW, ONE('v', -1), .shift = true},
    {"Frame and solver times", COMMAND_TIMES, ONE('p', 0)},
    {.meaning = "Window"},
    {"Show or hide the timeline", COMMAND_TIMELINE, ONE('t', 0)},
    {"Zoom the timeline", COMMAND_ZOOM, PAIR('-', '+', 1), .repeats = true},
    {"Fit the timeline", COMMAND_FIT, ONE('z', 0)},
    {"These keys", COMMAND_KEYS, ONE('?', 0)},
    {"Close this, or a clip's values", COMMAND_DISMISS, ONE(KEY_ESCAPE, 0)},
    {"Quit", COMMAND_QUIT, ONE('q', 0), .control = true},
};

_Static_assert(SCRIM_COUNT(BINDINGS) <= MAX_KEY_ROWS, "the list has room for every row");

static bool matches(const Binding *binding, Stroke stroke, int *amount) {
    const int *keys = binding->keys;
    if (binding->is_range) {
        *amount = binding->amounts[0] + stroke.key - keys[0];
        return stroke.key >= keys[0] && stroke.key <= keys[1];
    }
    *amount = binding->amounts[stroke.key != keys[0]];
    return stroke.key == keys[0] || stroke.key == keys[1];
}

/// Shift may have been needed just to type the character, so a row without it takes either.
Action keys_find(Stroke stroke) {
    Action found = {0};
    for (int row = 0; stroke.key && row < SCRIM_COUNT(BINDINGS); row++) {
        const Binding *binding = &BINDINGS[row];
        int amount;
        if (matches(binding, stroke, &amount) && binding->control == stroke.control &&
            (binding->shift ? stroke.shift : !found.command) &&
            (binding->repeats || !stroke.is_repeat)) {
            found = (Action){binding->command, amount};
        }
    }
    return found;
}

int keys_from_character(unsigned character, int place) {
    int key = character < 128 ? (int)character : place;
    return key == '=' ? '+' : tolower(key); // They share a key on many layouts.
}

static const char *name_key(int key, char text[16]) {
    static const char *const NAMES[] = {"←", "→", "↑", "↓", "Home", "End", "Esc", "Backspace"};
    if (key >= KEY_F1) {
        snprintf(text, 16, "F%d", key - KEY_F1 + 1);
    } else if (key >= KEY_LEFT) {
        return NAMES[key - KEY_LEFT];
    } else {
        snprintf(text, 16, "%c", toupper(key));
    }
    return key == ' ' ? "Space" : text;
}

void keys_list(KeyList *list) {
    list->count = SCRIM_COUNT(BINDINGS);
    for (int row = 0; row < list->count; row++) {
        const Binding *binding = &BINDINGS[row];
        char first[16], second[16];
        const char *between = binding->is_range ? "–" : binding->keys[1] ? " " : "";
        snprintf(list->caps[row], sizeof list->caps[row], "%s%s%s%s%s",
                 binding->control ? "Ctrl " : "", binding->shift ? "Shift " : "",
                 name_key(binding->keys[0], first), between, name_key(binding->keys[1], second));
        list->rows[row] = (ScrimPanelKey){binding->command ? list->caps[row] : binding->gesture,
                                          binding->meaning};
    }
}
