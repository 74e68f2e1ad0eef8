#include "bone_name.h"

#include <string.h>

enum { MAX_LETTERS = 96 };

/// A name matches the longest spelling that it ends with, so any prefix may come before it.
static const struct {
    const char *spelling;
    BoneWord word;
} SPELLINGS[] = {
    {"end", WORD_END},
    {"nub", WORD_END},
    {"leaf", WORD_END},
    {"hips", WORD_HIPS},
    {"pelvis", WORD_HIPS},
    {"hip", WORD_HIP},
    {"spine", WORD_SPINE},
    {"torso", WORD_SPINE},
    {"neck", WORD_NECK},
    {"necklower", WORD_NECK},
    {"necktwist", WORD_NECK},
    {"head", WORD_HEAD},
    {"jaw", WORD_JAW},
    {"jawroot", WORD_JAW},
    {"eye", WORD_EYE},
    {"upperleg", WORD_THIGH},
    {"upleg", WORD_THIGH},
    {"thigh", WORD_THIGH},
    {"femur", WORD_THIGH},
    {"leg", WORD_LEG},
    {"lowerleg", WORD_SHIN},
    {"lowleg", WORD_SHIN},
    {"calf", WORD_SHIN},
    {"shin", WORD_SHIN},
    {"tibia", WORD_SHIN},
    {"knee", WORD_SHIN},
    {"foot", WORD_FOOT},
    {"ankle", WORD_FOOT},
    {"toe", WORD_TOES},
    {"toes", WORD_TOES},
    {"toebase", WORD_TOES},
    {"ball", WORD_TOES},
    {"eyeball", WORD_EYE},
    {"clavicle", WORD_COLLAR},
    {"collar", WORD_COLLAR},
    {"shoulder", WORD_SHOULDER},
    {"shldr", WORD_SHOULDER},
    {"upperarm", WORD_ARM},
    {"uparm", WORD_ARM},
    {"arm", WORD_ARM},
    {"humerus", WORD_ARM},
    {"lowerarm", WORD_FOREARM},
    {"lowarm", WORD_FOREARM},
    {"forearm", WORD_FOREARM},
    {"elbow", WORD_FOREARM},
    {"radius", WORD_FOREARM},
    {"wrist", WORD_WRIST},
    {"hand", WORD_HAND},
    {"thumb", WORD_THUMB},
    {"thumbmetacarpal", WORD_THUMB},
    {"index", WORD_INDEX},
    {"middle", WORD_MIDDLE},
    {"mid", WORD_MIDDLE},
    {"ring", WORD_RING},
    {"little", WORD_LITTLE},
    {"pinky", WORD_LITTLE},
    // Here the number says which bone it is: Rigify's neck and head, and Biped's fingers.
    {"spine004", WORD_NECK},
    {"spine006", WORD_HEAD},
    {"finger0", WORD_THUMB},
    {"finger1", WORD_INDEX},
    {"finger2", WORD_MIDDLE},
    {"finger3", WORD_RING},
    {"finger4", WORD_LITTLE},
};

/// Endings that say nothing of which bone it is.
static const char *const FILLERS[] = {"joint", "jnt",  "bone",     "bind",
                                      "def",   "bend", "proximal", "finger"};

/// A name in lower case, without its separators and its side.
typedef struct Letters {
    char text[MAX_LETTERS + 1];
    bool starts_part[MAX_LETTERS + 1];
    int length;
    ScrimSide side;
} Letters;

typedef enum Kind { KIND_SEPARATOR, KIND_LOWER, KIND_UPPER, KIND_DIGIT } Kind;

// Not <ctype.h>, whose answers depend on the locale.
static Kind kind_of(char letter) {
    if (letter >= 'a' && letter <= 'z') {
        return KIND_LOWER;
    }
    if (letter >= 'A' && letter <= 'Z') {
        return KIND_UPPER;
    }
    return letter >= '0' && letter <= '9' ? KIND_DIGIT : KIND_SEPARATOR;
}

/// The length of the first part of a name such as "LHip01": "L", then "Hip", then "01".
static int part_length(const char *text) {
    Kind kind = kind_of(text[0]);
    if (kind == KIND_UPPER && kind_of(text[1]) == KIND_LOWER) {
        kind = KIND_LOWER;
    }
    int length = 1;
    while (kind_of(text[length]) == kind &&
           !(kind == KIND_UPPER && kind_of(text[length + 1]) == KIND_LOWER)) {
        length++;
    }
    return length;
}

static ScrimSide side_of_letter(char letter) {
    if (letter == 'l') {
        return SCRIM_SIDE_LEFT;
    }
    return letter == 'r' ? SCRIM_SIDE_RIGHT : SCRIM_SIDE_NONE;
}

/// Moves a side out of the last part, which begins at `start`.
static void take_side(Letters *letters, int start) {
    char *part = letters->text + start;
    char *found = strstr(part, "left") ? strstr(part, "left") : strstr(part, "right");
    int size = found && *found == 'l' ? 4 : 5;
    if (letters->length - start == 1 && side_of_letter(*part) != SCRIM_SIDE_NONE) {
        found = part;
        size = 1;
    }
    if (found) {
        letters->side = side_of_letter(*found);
        memmove(found, found + size, strlen(found + size) + 1);
        letters->length -= size;
    }
}

static Letters split(const char *text) {
    Letters letters = {.side = SCRIM_SIDE_NONE};
    // A namespace or a path may hold anything, even a side: "Mr_Right:Hips".
    for (const char *mark = strpbrk(text, ":|"); mark; mark = strpbrk(text, ":|")) {
        text = mark + 1;
    }
    size_t size = strlen(text);
    text += size > MAX_LETTERS ? size - MAX_LETTERS : 0;
    while (*text) {
        if (kind_of(*text) == KIND_SEPARATOR) {
            text++;
            continue;
        }
        int start = letters.length;
        letters.starts_part[start] = true;
        for (int left = part_length(text); left > 0; left--, text++) {
            letters.text[letters.length++] =
                (char)(kind_of(*text) == KIND_UPPER ? *text - 'A' + 'a' : *text);
        }
        letters.text[letters.length] = '\0';
        take_side(&letters, start);
    }
    return letters;
}

/// The length of `ending` if the first `end` letters end with it, or else 0.
static int ending_length(const Letters *letters, int end, const char *ending) {
    int length = (int)strlen(ending);
    return length <= end && !memcmp(letters->text + end - length, ending, length) ? length : 0;
}

/// The length of the number or the filler that the first `end` letters end with.
static int filler_length(const Letters *letters, int end) {
    int length = 0;
    while (length < end && kind_of(letters->text[end - length - 1]) == KIND_DIGIT) {
        length++;
        if (letters->starts_part[end - length]) {
            break;
        }
    }
    for (int i = 0; i < SCRIM_COUNT(FILLERS) && length == 0; i++) {
        length = ending_length(letters, end, FILLERS[i]);
    }
    return length;
}

BoneName scrim_bone_name_read(const char *text) {
    Letters letters = split(text);
    BoneName name = {.side = letters.side};
    int end = letters.length;
    int matched = 0;
    for (int filler = 1; filler > 0 && !matched; end -= filler) {
        for (int i = 0; i < SCRIM_COUNT(SPELLINGS); i++) {
            int length = ending_length(&letters, end, SPELLINGS[i].spelling);
            // "Bend" is no end.
            bool is_whole = SPELLINGS[i].word != WORD_END || letters.starts_part[end - length];
            if (length > matched && is_whole) {
                matched = length;
                name.word = SPELLINGS[i].word;
            }
        }
        filler = matched ? 0 : filler_length(&letters, end);
    }
    int before = end - matched - 1;
    if (name.side == SCRIM_SIDE_NONE && before >= 0 && letters.starts_part[before]) {
        name.side = side_of_letter(letters.text[before]); // As in "lhand".
    }
    for (int i = 0; i < letters.length; i++) {
        name.spare_letters += (i <= before || i >= end) && kind_of(letters.text[i]) != KIND_DIGIT;
    }
    return name;
}

/// How much of a trunk bone's name, short of its word, more than half of the bones start with.
static size_t shared_length(const ScrimModel *model, const char *trunk) {
    int bones = 0, sharing[MAX_LETTERS + 1] = {0};
    for (int node = 0; node < model->node_count; node++) {
        const char *name = model->nodes[node].name;
        if (scrim_bone_name_read(name).word > WORD_END) {
            bones++;
            for (int at = 0; at < MAX_LETTERS && trunk[at] && name[at] == trunk[at]; at++) {
                sharing[at]++;
            }
        }
    }
    BoneWord word = scrim_bone_name_read(trunk).word;
    size_t length = 0;
    while (2 * sharing[length] > bones && scrim_bone_name_read(trunk + length + 1).word == word) {
        length++;
    }
    return length;
}

RigNames scrim_rig_names(const ScrimModel *model) {
    // A trunk has no side, so none is lost with its prefix. The first few may be meshes.
    enum { TRUNK_BONES_TRIED = 6 };
    RigNames names = {model, "", 0};
    for (int node = 0, tried = 0; node < model->node_count && tried < TRUNK_BONES_TRIED; node++) {
        const char *name = model->nodes[node].name;
        BoneWord word = scrim_bone_name_read(name).word;
        if (word == WORD_HIPS || (word >= WORD_SPINE && word <= WORD_HEAD)) {
            size_t length = shared_length(model, name);
            names = length > names.prefix_length ? (RigNames){model, name, length} : names;
            tried++;
        }
    }
    return names;
}

BoneName scrim_rig_name(const RigNames *names, int node) {
    const char *text = names->model->nodes[node].name;
    bool has_prefix = strncmp(text, names->prefix, names->prefix_length) == 0;
    return scrim_bone_name_read(has_prefix ? text + names->prefix_length : text);
}
