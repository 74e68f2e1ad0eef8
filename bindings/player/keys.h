/// What each key does. One table serves both the keyboard and the list that `?` shows.
#ifndef SCRIM_PLAYER_KEYS_H
#define SCRIM_PLAYER_KEYS_H

#include "panel/panel.h"

/// A key is the character that it types, whatever the layout, or else one of these.
typedef enum NamedKey {
    KEY_LEFT = 0x110000, // Past Unicode.
    KEY_RIGHT,
    KEY_UP,
    KEY_DOWN,
    KEY_HOME,
    KEY_END,
    KEY_ESCAPE,
    KEY_BACKSPACE,
    KEY_F1, ///< The others follow.
} NamedKey;

typedef struct Stroke {
    int key;
    bool shift, control;
    bool is_repeat;
} Stroke;

typedef enum Command {
    COMMAND_NONE,
    COMMAND_PLAY,
    COMMAND_STEP,
    COMMAND_SHOT,
    COMMAND_MARKER,
    COMMAND_EDGE,
    COMMAND_LOOP,
    COMMAND_CLEAR_LOOP,
    COMMAND_SPEED,
    COMMAND_NORMAL_SPEED,
    COMMAND_MUTE,
    COMMAND_ANSWER,
    COMMAND_FORGET,
    COMMAND_RELOAD,
    COMMAND_FREE,
    COMMAND_FRAME_ALL,
    COMMAND_COPY_SHOT,
    COMMAND_GUIDE,
    COMMAND_VIEW,
    COMMAND_TIMES,
    COMMAND_TIMELINE,
    COMMAND_ZOOM,
    COMMAND_FIT,
    COMMAND_KEYS,
    COMMAND_DISMISS,
    COMMAND_QUIT,
} Command;

typedef struct Action {
    Command command;
    int amount; ///< Its direction, distance or number.
} Action;

Action keys_find(Stroke stroke);

/// The key that stands for a typed character. One that is not ASCII, as on a Cyrillic layout or a
/// French row of digits, gives way to `place`: what a US keyboard has there, or 0.
int keys_from_character(unsigned character, int place);

enum { MAX_KEY_ROWS = 64 };

typedef struct KeyList {
    ScrimPanelKey rows[MAX_KEY_ROWS];
    char caps[MAX_KEY_ROWS][48];
    int count;
} KeyList;

/// Its rows point into it, so do not copy it.
void keys_list(KeyList *list);

#endif
