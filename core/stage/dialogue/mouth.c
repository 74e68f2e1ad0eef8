#include "mouth.h"

#include <scrim/animation/acting.h>

#include <string.h>

#define JAW_DEGREES 11.0

/// How far each vowel drops the jaw.
#define OPENINGS                                                                                   \
    { 1, 0.3f, 0.3f, 0.5f, 0.75f }
static const Lips OPENING = {OPENINGS};

/// Names are as simplify_name leaves them, each between two spaces.
typedef struct KnownMorph {
    const char *names;
    Lips amounts;
} KnownMorph;

/// As VRM, VRoid, VRChat, Oculus, MikuMikuDance and VALID name them. In the order of Vowel.
static const KnownMorph VOWEL_MORPHS[] = {
    {" aa a ah fclmtha moutha vaa visemeaa あ aeaah taeaah ", {{[VOWEL_AA] = 1}}},
    {" ih i fclmthi mouthi vih visemei visemeih い tdih ttdih ", {{[VOWEL_IH] = 1}}},
    {" ou u oo fclmthu mouthu vou visemeu visemeou う uwuh tuwuh ", {{[VOWEL_OU] = 1}}},
    {" ee e fclmthe mouthe ve vee visemee え axeh taxeh ", {{[VOWEL_EE] = 1}}},
    {" oh o fclmtho moutho voh visemeo visemeoh お aoah taoah ", {{[VOWEL_OH] = 1}}},
    {0},
};

/// ARKit's, whose jaw opens as far as a yawn.
static const KnownMorph MUSCLE_MORPHS[] = {
    {" jawopen ", {{0.55f, 0.12f, 0.15f, 0.25f, 0.4f}}},
    {" mouthfunnel ", {{[VOWEL_OU] = 0.4f, [VOWEL_OH] = 0.6f}}},
    {" mouthpucker ", {{[VOWEL_OU] = 0.7f, [VOWEL_OH] = 0.2f}}},
    {" mouthstretchleft mouthstretchright mouthstretchl mouthstretchr ",
     {{[VOWEL_IH] = 0.45f, [VOWEL_EE] = 0.35f}}},
    {0},
};

static const KnownMorph OPENING_MORPHS[] = {{" mouthopen openmouth vopen ", {OPENINGS}}, {0}};

/// Drops the mesh's name before a dot, and case and separators. Pads it with a space on each side.
static void simplify_name(const char *name, char *simple, size_t size) {
    const char *dot = strrchr(name, '.');
    size_t length = 0;
    simple[length++] = ' ';
    for (name = dot ? dot + 1 : name; *name && length < size - 2; name++) {
        if (!strchr("_- ", *name)) {
            simple[length++] = (char)(*name >= 'A' && *name <= 'Z' ? *name - 'A' + 'a' : *name);
        }
    }
    simple[length++] = ' ';
    simple[length] = '\0';
}

/// Gives whether they can open the mouth, which the first of a table must do.
static bool find_morphs(const ScrimModel *model, const KnownMorph *table, Mouth *mouth) {
    bool opens = false;
    mouth->control_count = 0;
    for (int morph = 0; morph < model->weight_count; morph++) {
        char name[64];
        simplify_name(model->weight_names[morph], name, sizeof name);
        for (const KnownMorph *known = table; known->names; known++) {
            if (strstr(known->names, name)) {
                mouth->controls[mouth->control_count++] =
                    (MouthControl){false, morph, known->amounts};
                opens = opens || known == table;
                break;
            }
        }
    }
    return opens;
}

/// A VRM file often lists all the presets, and binds nothing to some.
static bool find_expressions(const ScrimModel *model, Mouth *mouth) {
    static const char *const NAMES[VOWEL_COUNT] = {"aa", "ih", "ou", "ee", "oh"};
    for (Vowel vowel = 0; vowel < VOWEL_COUNT; vowel++) {
        int index = scrim_expression_find(model, NAMES[vowel]);
        const ScrimExpression *found = index < 0 ? NULL : &model->acting->expressions[index];
        if (found && found->morph_bind_count + found->material_bind_count > 0) {
            mouth->controls[mouth->control_count++] =
                (MouthControl){true, index, VOWEL_MORPHS[vowel].amounts};
        } else if (vowel == VOWEL_AA) {
            return false;
        }
    }
    return true;
}

/// For a vowel that has no shape of its own, "aa" opens the mouth part of the way.
static void fill_missing_vowels(Mouth *mouth) {
    for (Vowel vowel = 0; vowel < VOWEL_COUNT; vowel++) {
        bool is_missing = true;
        for (int index = 0; index < mouth->control_count; index++) {
            is_missing = is_missing && mouth->controls[index].amounts.vowels[vowel] == 0;
        }
        for (int index = 0; is_missing && index < mouth->control_count; index++) {
            float *amounts = mouth->controls[index].amounts.vowels;
            amounts[vowel] = amounts[VOWEL_AA] * OPENING.vowels[vowel];
        }
    }
}

/// The face looks along +Z at rest, so the jaw drops about the model's X, whatever its own axes.
static ScrimQuat find_jaw_turn(const ScrimModel *model, int jaw) {
    ScrimBasis rest = SCRIM_BASIS_IDENTITY;
    for (int node = jaw; node >= 0; node = model->nodes[node].parent) {
        ScrimTransform local = model->nodes[node].rest;
        rest = scrim_basis_multiply(scrim_basis_make(local.rotation, local.scale), rest);
    }
    return scrim_turn_within(
        rest, scrim_quat_from_axis(scrim_vec3(1, 0, 0), JAW_DEGREES * SCRIM_RADIANS_PER_DEGREE));
}

const Mouth *scrim_mouth_find(const ScrimModelAsset *asset, ScrimArena *arena) {
    const ScrimModel *model = asset->model;
    Mouth *mouth = SCRIM_NEW(arena, Mouth, 1);
    if (!mouth || !(mouth->controls = SCRIM_NEW(arena, MouthControl,
                                                (size_t)model->weight_count + VOWEL_COUNT))) {
        return NULL;
    }
    if (find_expressions(model, mouth) || find_morphs(model, VOWEL_MORPHS, mouth) ||
        find_morphs(model, MUSCLE_MORPHS, mouth) || find_morphs(model, OPENING_MORPHS, mouth)) {
        fill_missing_vowels(mouth);
        mouth->jaw = -1;
        return mouth;
    }
    mouth->control_count = 0;
    mouth->jaw = asset->humanoid.nodes[SCRIM_BONE_JAW];
    mouth->jaw_turn = find_jaw_turn(model, mouth->jaw);
    return mouth;
}

static float weigh(Lips amounts, Lips lips) {
    float sum = 0;
    for (Vowel vowel = 0; vowel < VOWEL_COUNT; vowel++) {
        sum += amounts.vowels[vowel] * lips.vowels[vowel];
    }
    return sum;
}

void scrim_mouth_shape(const Mouth *mouth, Lips lips, float share, ScrimPose *pose) {
    for (int index = 0; index < mouth->control_count; index++) {
        const MouthControl *control = &mouth->controls[index];
        float *weight =
            &(control->is_expression ? pose->expressions : pose->weights)[control->index];
        *weight = scrim_lerp(*weight, weigh(control->amounts, lips), share);
    }
    if (mouth->jaw >= 0) {
        ScrimQuat turn =
            scrim_quat_slerp(SCRIM_QUAT_IDENTITY, mouth->jaw_turn, weigh(OPENING, lips));
        ScrimQuat open = scrim_quat_multiply(pose->model->nodes[mouth->jaw].rest.rotation, turn);
        ScrimQuat *rotation = &pose->locals[mouth->jaw].rotation;
        *rotation = scrim_quat_slerp(*rotation, open, share);
    }
}
