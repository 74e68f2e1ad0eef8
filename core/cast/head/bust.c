// A model's vertices at rest: which are on the head, and which are joined to which.
#include "survey.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/// Words in the name of a material or a mesh. One that says skin outweighs these, and "face" does
/// not, since "FaceEyeline" and "FaceBrow" are common.
static const char *const NOT_SKIN[] = {"hair",    "eye",    "iris",   "cornea", "brow",  "lash",
                                       "teeth",   "tooth",  "tongue", "mouth",  "beard", "helmet",
                                       "glasses", "goggle", "visor",  "cloth",  NULL};

/// Whether the word is in the name, in any case. "brow" is not in "brown", nor "lash" in "flash".
static bool says(const char *name, const char *word) {
    size_t length = strlen(word);
    for (const char *start = name ? name : ""; *start; start++) {
        size_t same = 0;
        while (same < length && tolower((unsigned char)start[same]) == word[same]) {
            same++;
        }
        bool is_start =
            start == name || !isalpha((unsigned char)start[-1]) || isupper((unsigned char)*start);
        if (same == length && is_start && tolower((unsigned char)start[same]) != 'n') {
            return true;
        }
    }
    return false;
}

static bool is_ruled_out(const ScrimModel *model, const ScrimPiece *piece) {
    const ScrimMaterial *material = piece->material;
    if (material->shading == SCRIM_SHADING_SKIN || material->skin_masks.image ||
        says(material->name, "skin")) {
        return false;
    }
    bool is_named = false;
    for (const char *const *word = NOT_SKIN; *word; word++) {
        is_named |= says(material->name, *word) || says(model->nodes[piece->node].name, *word);
    }
    return is_named || scrim_material_is_not_skin(material);
}

static bool descends(const ScrimModel *model, int node, int ancestor) {
    while (ancestor >= 0 && node > ancestor) {
        node = model->nodes[node].parent;
    }
    return ancestor >= 0 && node == ancestor;
}

static bool is_carried(const ScrimModel *model, const ScrimPiece *piece, int vertex, int bone) {
    if (piece->skin < 0 || !piece->mesh->influences) {
        return descends(model, piece->node, bone);
    }
    const ScrimInfluences *influences = &piece->mesh->influences[vertex];
    float share = 0;
    for (int slot = 0; slot < SCRIM_MAX_INFLUENCES && influences->weights[slot] > 0; slot++) {
        int node = model->skins[piece->skin].joints[influences->joints[slot]];
        share += descends(model, node, bone) ? influences->weights[slot] : 0;
    }
    return share > 0.5f;
}

static int find_island(Corner *corners, int corner) {
    while (corners[corner].island != corner) {
        corner = corners[corner].island = corners[corners[corner].island].island;
    }
    return corner;
}

static void join(Corner *corners, int one, int other) {
    one = find_island(corners, one);
    other = find_island(corners, other);
    corners[one > other ? one : other].island = one > other ? other : one;
}

typedef struct Twin {
    uint64_t digest;
    int corner;
} Twin;

static int compare_twins(const void *first, const void *second) {
    const Twin *one = first, *other = second;
    return (one->digest > other->digest) - (one->digest < other->digest);
}

/// A seam in the UVs or a hard edge doubles vertices, but parts no skin.
static bool join_twins(Bust *bust) {
    Twin *twins = scrim_allocate((size_t)bust->corner_count, sizeof *twins);
    if (!twins) {
        return false;
    }
    for (int index = 0; index < bust->corner_count; index++) {
        const Corner *corner = &bust->corners[index];
        // Adding zero makes one number of 0 and -0, which meet where a head is mirrored.
        ScrimVec3 place = scrim_vec3_add(
            bust->model->pieces[corner->piece].mesh->positions[corner->vertex], (ScrimVec3){0});
        twins[index] =
            (Twin){scrim_hash_bytes((uint64_t)corner->piece, &place, sizeof place), index};
    }
    qsort(twins, (size_t)bust->corner_count, sizeof *twins, compare_twins);
    for (int index = 1; index < bust->corner_count; index++) {
        if (twins[index].digest == twins[index - 1].digest) {
            join(bust->corners, twins[index].corner, twins[index - 1].corner);
        }
    }
    scrim_free(twins);
    return true;
}

static ScrimVec3 normal_at_rest(const Bust *bust, const ScrimPiece *piece, int vertex) {
    ScrimBasis move = scrim_pose_vertex_move(bust->rest, piece, vertex).basis;
    return scrim_vec3_normalize(scrim_basis_apply(move, piece->mesh->normals[vertex]),
                                scrim_vec3(0, 0, 1));
}

static void add_piece(Bust *bust, const ScrimHumanoid *humanoid, int index) {
    const ScrimModel *model = bust->model;
    const ScrimPiece *piece = &model->pieces[index];
    const int *bones = humanoid->nodes;
    int first = bust->first_corners[index];
    int right_eye = bones[scrim_bone_on_side(SCRIM_BONE_EYE, SCRIM_SIDE_RIGHT)];
    bust->is_ruled_out[index] = is_ruled_out(model, piece);
    for (int vertex = 0; vertex < piece->mesh->vertex_count; vertex++) {
        bust->corners[first + vertex] =
            (Corner){.position = scrim_pose_vertex(bust->rest, piece, vertex),
                     .normal = normal_at_rest(bust, piece, vertex),
                     .piece = index,
                     .vertex = vertex,
                     .island = first + vertex,
                     .is_on_head = is_carried(model, piece, vertex, bones[SCRIM_BONE_HEAD]),
                     .is_on_eye = is_carried(model, piece, vertex, bones[SCRIM_BONE_EYE]) ||
                                  is_carried(model, piece, vertex, right_eye)};
    }
    const uint32_t *indices = piece->mesh->indices;
    for (int at = 0; at < piece->mesh->index_count; at++) {
        bust->corners[first + (int)indices[at]].is_used = true;
        join(bust->corners, first + (int)indices[at], first + (int)indices[at - at % 3]);
    }
}

/// A model in more islands than this is no doll, and comparing them all would be slow.
enum { MOST_BOUNDED_ISLANDS = 512 };

static bool bound_islands(Bust *bust, ScrimArena *arena) {
    int *numbers = SCRIM_NEW(arena, int, (size_t)bust->corner_count); // From 1, for each island.
    if (!numbers || !(bust->island_bounds = SCRIM_NEW(arena, ScrimBounds, MOST_BOUNDED_ISLANDS))) {
        return false;
    }
    for (const Corner *corner = bust->corners; corner < bust->corners + bust->corner_count;
         corner++) {
        int *number = &numbers[corner->island];
        if (corner->is_used && *number == 0 && bust->island_count < MOST_BOUNDED_ISLANDS) {
            bust->island_bounds[bust->island_count] = scrim_bounds_empty();
            *number = ++bust->island_count;
        }
        if (corner->is_used && *number > 0) {
            ScrimBounds *bounds = &bust->island_bounds[*number - 1];
            *bounds = scrim_bounds_include(*bounds, corner->position);
        }
    }
    return true;
}

bool scrim_bust_gather(Bust *bust, const ScrimModel *model, const ScrimHumanoid *humanoid,
                       ScrimArena *arena) {
    *bust = (Bust){.model = model,
                   .rest = scrim_pose_create(model, arena),
                   .first_corners = SCRIM_NEW(arena, int, (size_t)model->piece_count),
                   .is_ruled_out = SCRIM_NEW(arena, bool, (size_t)model->piece_count)};
    if (!bust->rest || !bust->first_corners || !bust->is_ruled_out) {
        return false;
    }
    for (int piece = 0; piece < model->piece_count; piece++) {
        bust->first_corners[piece] = bust->corner_count;
        bust->corner_count += model->pieces[piece].mesh->vertex_count;
    }
    if (!(bust->corners = SCRIM_NEW(arena, Corner, (size_t)bust->corner_count))) {
        return false;
    }
    for (int piece = 0; piece < model->piece_count; piece++) {
        add_piece(bust, humanoid, piece);
    }
    if (!join_twins(bust)) {
        return false;
    }
    for (int corner = 0; corner < bust->corner_count; corner++) {
        bust->corners[corner].island = find_island(bust->corners, corner);
    }
    return bound_islands(bust, arena);
}
