// Finds the planes in which the mirrors of a picture lie.
#include "mirrors/mirrors.h"

#include <scrim/frame/set.h>

enum { SIDES = 6, MOST_PLANES = 32, MOST_TRIANGLES = 20000 };

// Two faces share a plane if they are within these metres, and this cosine, of each other.
static const float SAME_HEIGHT = 0.02f, SAME_WAY = 0.9999f;
// Metres. From nearer than this, a plane is seen edge on.
static const float LEAST_HEIGHT = 1e-3f;
// Among faces of one size, such as a cube's, it makes the top the mirror.
static const float TOP_FAVOUR = 0.01f;

// A triangle, as a corner and the edges from it.
typedef struct Face {
    ScrimVec3 corner, first, second;
} Face;

// A mesh that is a mirror, with the largest of its triangles that look along each axis.
typedef struct Glass {
    const ScrimMesh *mesh;
    const ScrimMaterial *material;
    Face faces[SIDES];
} Glass;

typedef struct Planes {
    const ScrimScene *scene;
    ScrimMirror all[MOST_PLANES];
    int count;
} Planes;

static bool is_mirror(const ScrimMaterial *material) {
    return material->is_mirror && !material->is_toon && !material->unlit;
}

static int side_of(ScrimVec3 way) {
    float x = fabsf(way.x), y = fabsf(way.y), z = fabsf(way.z);
    return x >= y && x >= z ? way.x < 0 : y >= z ? 2 + (way.y < 0) : 4 + (way.z < 0);
}

static Glass describe_glass(const ScrimMesh *mesh, const ScrimMaterial *material) {
    Glass glass = {.mesh = mesh, .material = material};
    float areas[SIDES] = {0};
    int count = mesh->index_count / 3;
    for (int triangle = 0; triangle < count; triangle += 1 + count / MOST_TRIANGLES) {
        const uint32_t *corners = mesh->indices + 3 * (size_t)triangle;
        ScrimVec3 corner = mesh->positions[corners[0]];
        Face face = {corner, scrim_vec3_subtract(mesh->positions[corners[1]], corner),
                     scrim_vec3_subtract(mesh->positions[corners[2]], corner)};
        ScrimVec3 way = scrim_vec3_cross(face.first, face.second);
        int side = side_of(way);
        if (scrim_vec3_length(way) > areas[side]) {
            areas[side] = scrim_vec3_length(way);
            glass.faces[side] = face;
        }
    }
    return glass;
}

// That of the largest face that the camera is in front of. False if there is none.
static bool choose_plane(const Glass *glass, ScrimAffine place, ScrimMirror *mirror) {
    float largest = 0, handedness = scrim_basis_determinant(place.basis) < 0 ? -1 : 1;
    for (int side = 0; side < SIDES; side++) {
        const Face *face = &glass->faces[side];
        ScrimVec3 way = scrim_vec3_cross(scrim_basis_apply(place.basis, face->first),
                                         scrim_basis_apply(place.basis, face->second));
        ScrimVec3 normal = scrim_vec3_normalize(scrim_vec3_scale(way, handedness), (ScrimVec3){0});
        float height = -scrim_vec3_dot(normal, scrim_affine_apply(place, face->corner));
        if (height < 0 && glass->material->double_sided &&
            scrim_vec3_length(glass->faces[side ^ 1].first) == 0) {
            normal = scrim_vec3_scale(normal, -1);
            height = -height;
        }
        float size = scrim_vec3_length(way) * (1 + TOP_FAVOUR * normal.y);
        if (height > LEAST_HEIGHT && size > largest) {
            largest = size;
            mirror->normal = normal;
            mirror->height = height;
        }
    }
    return largest > 0;
}

static bool is_in_view(const ScrimScene *scene, ScrimBounds bounds) {
    ScrimFrustum frustum = scene->frustum;
    return scrim_frustum_include(&frustum, bounds);
}

static ScrimBounds part_of_picture(const ScrimFrustum *frustum, ScrimBounds bounds) {
    const ScrimBounds whole = {{-1, -1, 0}, {1, 1, 0}};
    ScrimBounds part = scrim_bounds_empty();
    for (int corner = 0; corner < 8; corner++) {
        ScrimVec3 point = {corner & 1 ? bounds.high.x : bounds.low.x,
                           corner & 2 ? bounds.high.y : bounds.low.y,
                           corner & 4 ? bounds.high.z : bounds.low.z};
        float ahead = scrim_vec3_dot(point, frustum->forward);
        if (ahead < frustum->near) {
            return whole;
        }
        ScrimVec3 place = {scrim_vec3_dot(point, frustum->right) / (ahead * frustum->half_size.x),
                           scrim_vec3_dot(point, frustum->up) / (ahead * frustum->half_size.y), 0};
        part = scrim_bounds_include(part,
                                    scrim_vec3_max(whole.low, scrim_vec3_min(place, whole.high)));
    }
    return part;
}

static void include_roughness(ScrimMirror *mirror, float roughness, bool has_map) {
    // A map only ever lessens it.
    mirror->smoothest = scrim_min(mirror->smoothest, has_map ? 0 : roughness);
    mirror->roughest = scrim_max(mirror->roughest, scrim_min(roughness, SCRIM_ROUGHEST_MIRROR));
}

static void take_roughness(ScrimMirror *mirror, const ScrimMaterial *material) {
    const ScrimTexture *maps = material->textures;
    mirror->smoothest = SCRIM_ROUGHEST_MIRROR;
    include_roughness(mirror, material->roughness,
                      maps[SCRIM_TEXTURE_ROUGHNESS].image ||
                          maps[SCRIM_TEXTURE_METALLIC_ROUGHNESS].image);
    if (material->clearcoat > 0) {
        include_roughness(mirror, material->clearcoat_roughness,
                          maps[SCRIM_TEXTURE_CLEARCOAT_ROUGHNESS].image != NULL);
    }
}

static void add_plane(Planes *planes, ScrimMirror mirror) {
    for (int index = 0; index < planes->count; index++) {
        ScrimMirror *known = &planes->all[index];
        if (scrim_vec3_dot(known->normal, mirror.normal) > SAME_WAY &&
            fabsf(known->height - mirror.height) < SAME_HEIGHT) {
            // The upper one would otherwise hide the scene from the lower.
            known->height = scrim_min(known->height, mirror.height);
            known->shown = scrim_bounds_merge(known->shown, mirror.shown);
            known->share += mirror.share;
            known->smoothest = scrim_min(known->smoothest, mirror.smoothest);
            known->roughest = scrim_max(known->roughest, mirror.roughest);
            return;
        }
    }
    if (planes->count < MOST_PLANES) {
        planes->all[planes->count++] = mirror;
    }
}

static void add_glass(Planes *planes, const Glass *glass, ScrimAffine place) {
    ScrimBounds bounds = scrim_affine_bounds(place, glass->mesh->bounds);
    ScrimMirror mirror = {0};
    take_roughness(&mirror, glass->material);
    if (mirror.smoothest < SCRIM_ROUGHEST_MIRROR && is_in_view(planes->scene, bounds) &&
        choose_plane(glass, place, &mirror)) {
        mirror.shown = part_of_picture(&planes->scene->frustum, bounds);
        ScrimVec3 size = scrim_vec3_subtract(mirror.shown.high, mirror.shown.low);
        mirror.share = size.x * size.y / 4;
        add_plane(planes, mirror);
    }
}

static void add_group(Planes *planes, const ScrimSet *set, const ScrimGroup *group) {
    ScrimDouble3 camera = planes->scene->frame->camera.position;
    ScrimVec3 origin = scrim_double3_relative(group->origin, camera);
    Glass glass = describe_glass(group->look.levels[0].mesh, &group->look.material);
    for (int index = 0; index < group->cluster_count; index++) {
        const ScrimCluster *cluster = &set->clusters[group->first_cluster + index];
        ScrimBounds bounds = {scrim_vec3_add(cluster->bounds.low, origin),
                              scrim_vec3_add(cluster->bounds.high, origin)};
        int count = is_in_view(planes->scene, bounds) ? cluster->instance_count : 0;
        for (int member = 0; member < count; member++) {
            const ScrimInstance *instance = &set->instances[cluster->first_instance + member];
            add_glass(planes, &glass,
                      scrim_place_relative(scrim_instance_place(group, instance), camera));
        }
    }
}

static ScrimMirror take_largest(Planes *planes) {
    ScrimMirror *largest = &planes->all[0];
    for (int index = 1; index < planes->count; index++) {
        largest = planes->all[index].share > largest->share ? &planes->all[index] : largest;
    }
    ScrimMirror taken = *largest;
    *largest = planes->all[--planes->count];
    return taken;
}

void scrim_mirrors_find(ScrimMirrors *mirrors, const ScrimScene *scene) {
    const ScrimFrame *frame = scene->frame;
    Planes planes = {.scene = scene};
    for (int index = 0; index < frame->draws.count; index++) {
        const ScrimDraw *draw = &frame->draws.items[index];
        if (is_mirror(&draw->material) && draw->joint_count == 0) {
            Glass glass = describe_glass(draw->mesh, &draw->material);
            add_glass(&planes, &glass, scrim_place_relative(draw->place, frame->camera.position));
        }
    }
    for (int index = 0; frame->set && index < frame->set->group_count; index++) {
        if (is_mirror(&frame->set->groups[index].look.material)) {
            add_group(&planes, frame->set, &frame->set->groups[index]);
        }
    }
    for (mirrors->count = 0; mirrors->count < SCRIM_MOST_MIRRORS && planes.count > 0;) {
        mirrors->all[mirrors->count++] = take_largest(&planes);
    }
}
