// Finding the face in a relief, and its features from its profile. What the shape does not show is
// put where it is on most people.
#include "survey.h"

#include <stdlib.h>

static const ScrimBounds EVERYWHERE = {{-INFINITY, -INFINITY, -INFINITY},
                                       {INFINITY, INFINITY, INFINITY}};

static bool has_area(ScrimBounds bounds) {
    return bounds.high.x > bounds.low.x && bounds.high.y > bounds.low.y;
}

/// Around the corners that may be skin and lie within `limits`, as seen from the front.
static ScrimBounds bound(const Bust *bust, ScrimBounds limits, bool needs_head, int island) {
    ScrimBounds bounds = scrim_bounds_empty();
    for (int index = 0; index < bust->corner_count; index++) {
        const Corner *corner = &bust->corners[index];
        ScrimVec3 point = corner->position;
        if (corner->is_used && !bust->is_ruled_out[corner->piece] &&
            (corner->is_on_head || !needs_head) &&
            (island == ANY_ISLAND || corner->island == island) && point.x >= limits.low.x &&
            point.x <= limits.high.x && point.y >= limits.low.y) {
            bounds = scrim_bounds_include(bounds, point);
        }
    }
    return bounds;
}

/// Going down, a head widens, narrows to a neck, and gives way to much wider shoulders. With no
/// such shoulders, all of it is the head.
static ScrimBounds above_neck(const Relief *relief) {
    ScrimBounds bounds = relief->bounds;
    float widest = 0, head_width = 0, least_share = 0.92f, neck = 0;
    for (int row = RELIEF_SIDE - 1; row >= 0; row--) {
        float width = scrim_relief_width(relief, row);
        if (head_width > 0 && width > 1.4f * head_width) {
            float middle = scrim_bounds_centre(bounds).x;
            // A chin may hang lower than the narrowest part of the neck.
            bounds.low.y = neck - 0.2f * (bounds.high.y - neck);
            bounds.low.x = middle - 0.7f * head_width;
            bounds.high.x = middle + 0.7f * head_width;
            break;
        }
        widest = scrim_max(widest, width);
        if (width < least_share * widest) {
            least_share = width / widest;
            head_width = widest;
            neck = scrim_relief_y(relief, row);
        }
    }
    return bounds;
}

/// The island that shows most about where a nose should be.
static int foremost_island(const Relief *relief, const Bust *bust) {
    enum { STEPS = 15, COUNT = STEPS * STEPS };
    int islands[COUNT], best = ANY_ISLAND, most = 0;
    for (int index = 0; index < COUNT; index++) {
        const Sight *sight = &relief->sights[RELIEF_SIDE / 5 + 3 * (index / STEPS)]
                                            [RELIEF_SIDE / 2 + 3 * (index % STEPS - STEPS / 2)];
        islands[index] = isfinite(sight->z) ? bust->corners[sight->corners[0]].island : ANY_ISLAND;
        int count = 0;
        for (int earlier = 0; earlier <= index && islands[index] != ANY_ISLAND; earlier++) {
            count += islands[earlier] == islands[index];
        }
        if (count > most) {
            most = count;
            best = islands[index];
        }
    }
    return best;
}

int scrim_find_face(Relief *relief, const Bust *bust, const ScrimHumanoid *humanoid) {
    ScrimBounds limits = EVERYWHERE, bounds = bound(bust, limits, true, ANY_ISLAND);
    bool has_bone = has_area(bounds);
    if (has_bone) {
        // The bone may carry hair down to the waist.
        float joint = bust->rest->globals[humanoid->nodes[SCRIM_BONE_HEAD]].origin.y;
        limits.low.y = joint < bounds.high.y ? joint - 0.8f * (bounds.high.y - joint) : -INFINITY;
    } else if (has_area(bounds = bound(bust, limits, false, ANY_ISLAND))) {
        scrim_relief_carve(relief, bust, bounds, ANY_ISLAND);
        limits = above_neck(relief);
    }
    if (!has_area(bounds = bound(bust, limits, has_bone, ANY_ISLAND))) {
        return ANY_ISLAND;
    }
    scrim_relief_carve(relief, bust, bounds, ANY_ISLAND);
    int island = foremost_island(relief, bust);
    if (island == ANY_ISLAND || !has_area(bounds = bound(bust, limits, has_bone, island))) {
        return ANY_ISLAND;
    }
    scrim_relief_carve(relief, bust, bounds, island);
    return island;
}

static int compare_floats(const void *first, const void *second) {
    float one = *(const float *)first, other = *(const float *)second;
    return (one > other) - (one < other);
}

/// A median, which leaves out the ears.
static float skull_width(const Relief *relief) {
    enum { FIRST = RELIEF_SIDE / 4, COUNT = RELIEF_SIDE * 5 / 8 };
    float widths[COUNT];
    for (int row = 0; row < COUNT; row++) {
        widths[row] = scrim_relief_width(relief, FIRST + row);
    }
    qsort(widths, COUNT, sizeof *widths, compare_floats);
    return scrim_max(widths[COUNT / 2], 0.25f * (relief->bounds.high.x - relief->bounds.low.x));
}

/// The point of the face that is seen here. Where there is a hole, it has the depth `otherwise`.
static ScrimVec3 on_face(const Relief *relief, float x, float y, float otherwise) {
    float z = scrim_relief_at(relief, x, y)->z;
    return scrim_vec3(x, y, isfinite(z) ? z : otherwise);
}

/// The foremost point near the middle, if it stands out from what is beside it.
static bool find_nose(const Relief *relief, float width, ScrimVec3 *nose) {
    nose->z = -INFINITY;
    for (int row = RELIEF_SIDE / 8; row < RELIEF_SIDE * 2 / 3; row++) {
        for (int column = RELIEF_SIDE * 7 / 16; column < RELIEF_SIDE * 9 / 16; column++) {
            float z = relief->sights[row][column].z;
            if (z > nose->z) {
                *nose = scrim_vec3(scrim_relief_x(relief, column), scrim_relief_y(relief, row), z);
            }
        }
    }
    float beside = scrim_max(scrim_relief_at(relief, nose->x - 0.17f * width, nose->y)->z,
                             scrim_relief_at(relief, nose->x + 0.17f * width, nose->y)->z);
    return isfinite(nose->z) && nose->z - beside > 0.05f * width;
}

/// Where the profile falls back to the neck for good. An open mouth is only a short gap.
static ScrimVec3 find_chin(const Relief *relief, ScrimVec3 nose, float width) {
    ScrimVec3 chin = nose;
    for (int row = RELIEF_SIDE - 1; row >= 0; row--) {
        ScrimVec3 point = on_face(relief, nose.x, scrim_relief_y(relief, row), -INFINITY);
        if (point.y < chin.y && point.y > chin.y - 0.12f * width &&
            point.z > nose.z - 0.36f * width) {
            chin = point;
        }
    }
    chin.y = scrim_min(chin.y, nose.y - 0.15f * width);
    return chin;
}

/// Just under the root of the nose, where the profile lies deepest before the brow. With no such
/// hollow, it goes by the height of the lower face.
static float usual_eye_height(const Relief *relief, ScrimVec3 nose, float lower_face) {
    ScrimVec3 root = nose;
    float brow = -INFINITY;
    for (int row = 0; row < RELIEF_SIDE; row++) {
        ScrimVec3 point = on_face(relief, nose.x, scrim_relief_y(relief, row), root.z);
        if (point.y > nose.y && point.y < nose.y + 0.8f * lower_face) {
            root = point.z < root.z ? point : root;
            brow = point.y == root.y ? point.z : scrim_max(brow, point.z);
        }
    }
    bool is_hollow = brow - root.z > 0.01f * lower_face && root.y > nose.y + 0.3f * lower_face;
    return is_hollow ? scrim_lerp(nose.y, root.y, 0.8f) : nose.y + 0.5f * lower_face;
}

/// An eye's bone gives its height. It may pivot from well inside the head, so it can only widen the
/// usual distance between the eyes.
static ScrimVec2 find_eye(const Bust *bust, const ScrimHumanoid *humanoid, ScrimVec3 nose,
                          float lower_face, float width, const Relief *relief) {
    ScrimVec2 usual = {0.215f * width, usual_eye_height(relief, nose, lower_face)};
    int bone = humanoid->nodes[SCRIM_BONE_EYE];
    ScrimVec3 pivot = bone < 0 ? nose : bust->rest->globals[bone].origin;
    if (pivot.y <= nose.y || pivot.y > nose.y + 1.5f * lower_face) {
        return usual;
    }
    return (ScrimVec2){scrim_clamp(fabsf(pivot.x - nose.x), 0.19f * width, 0.3f * width), pivot.y};
}

/// What the other features are measured from, in the model's space.
typedef struct Landmarks {
    ScrimVec3 nose, chin;
    ScrimVec2 eye; ///< Its distance from the middle, and its height.
    float width;
} Landmarks;

/// The face may be a small part of a doll's head.
static Landmarks around_eye(const Relief *relief, ScrimVec3 eye, float skull) {
    float middle = scrim_bounds_centre(relief->bounds).x;
    float width = scrim_min(skull, 6 * (eye.x - middle));
    float chin =
        scrim_max(eye.y - 0.5f * width, scrim_min(relief->bounds.low.y, eye.y - 0.3f * width));
    return (Landmarks){on_face(relief, middle, scrim_lerp(eye.y, chin, 0.25f), eye.z),
                       on_face(relief, middle, chin, eye.z),
                       {eye.x - middle, eye.y},
                       width};
}

static Landmarks find_landmarks(const Relief *relief, const Bust *bust,
                                const ScrimHumanoid *humanoid) {
    ScrimBounds bounds = relief->bounds;
    float width = skull_width(relief);
    ScrimVec3 nose = {0}, eye = {0};
    if (!find_nose(relief, width, &nose)) {
        if (scrim_find_set_eye(relief, bust, &eye)) {
            return around_eye(relief, eye, width);
        }
        nose = on_face(relief, scrim_bounds_centre(bounds).x,
                       scrim_lerp(bounds.low.y, bounds.high.y, 0.35f), bounds.high.z);
    }
    ScrimVec3 chin = find_chin(relief, nose, width);
    return (Landmarks){nose, chin, find_eye(bust, humanoid, nose, nose.y - chin.y, width, relief),
                       width};
}

void scrim_find_features(const Relief *relief, const Bust *bust, const ScrimHumanoid *humanoid,
                         ScrimHeadSurvey *head) {
    Landmarks found = find_landmarks(relief, bust, humanoid);
    ScrimVec3 nose = found.nose, chin = found.chin;
    ScrimVec2 eye = found.eye;
    float width = found.width;
    float unit = sqrtf(width / HEAD_WIDTH * (eye.y - chin.y) / EYES_TO_CHIN);
    head->to_model =
        (ScrimAffine){{{unit, 0, 0}, {0, unit, 0}, {0, 0, unit}}, {nose.x, eye.y, nose.z}};
    ScrimAffine to_face = scrim_affine_inverse(head->to_model);
    float usual_z = nose.z - 0.03f * unit;
    ScrimVec3 cheek =
        on_face(relief, nose.x + 0.29f * width, scrim_lerp(eye.y, chin.y, 0.31f), usual_z);
    // A beard or a double chin makes the lower face long, but takes the mouth no lower.
    float to_mouth = scrim_min(0.43f * (nose.y - chin.y), 0.9f * (eye.y - nose.y));
    ScrimVec3 mouth = on_face(relief, nose.x, nose.y - to_mouth, usual_z);
    head->features = (ScrimFeatures){
        .eye = scrim_affine_apply(to_face, scrim_vec3(nose.x + eye.x, eye.y, usual_z)),
        .cheek = scrim_affine_apply(to_face, cheek),
        .nose = scrim_affine_apply(to_face, nose),
        .mouth = scrim_affine_apply(to_face, mouth),
        .chin = scrim_affine_apply(to_face, chin),
        .side = 0.5f * width / unit};
}
