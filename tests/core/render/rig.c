#include "rig.h"

enum { MOST_DRAWS = 64, MOST_LIGHTS = 2 * SCRIM_RENDER_MAX_LIGHTS };

Rig rig;

int rig_set_up(void **fixture) {
    (void)fixture;
    rig.options = scrim_render_options_default();
    rig.options.width = rig.options.height = 64;
    rig.options.view = SCRIM_VIEW_LINEAR;
    look(scrim_vec3(0, 0, 4), ORIGIN);
    rig.frame.camera.lens = 50;
    require(SCRIM_RESERVE(rig.frame.draws, MOST_DRAWS));
    require(SCRIM_RESERVE(rig.frame.lights, MOST_LIGHTS));
    return 0;
}

int rig_tear_down(void **fixture) {
    (void)fixture;
    scrim_frame_free(&rig.frame);
    scrim_picture_free(&rig.picture);
    scrim_arena_free(&rig.arena);
    return 0;
}

int rig_close(void **fixture) {
    (void)fixture;
    scrim_renderer_destroy(rig.renderer);
    rig.renderer = NULL;
    return 0;
}

ScrimVec3 unit(ScrimVec3 vector) {
    return scrim_vec3_normalize(vector, vector);
}

ScrimVec3 grey(float value) {
    return scrim_vec3(value, value, value);
}

static ScrimDouble3 in_world(ScrimVec3 point) {
    return (ScrimDouble3){point.x, point.y, point.z};
}

void look(ScrimVec3 from, ScrimVec3 at) {
    ScrimVec3 back = unit(scrim_vec3_subtract(from, at));
    ScrimVec3 right =
        scrim_vec3_normalize(scrim_vec3_cross(scrim_vec3(0, 1, 0), back), scrim_vec3(1, 0, 0));
    ScrimCamera *camera = &rig.frame.camera;
    camera->position = in_world(from);
    camera->rotation =
        scrim_basis_rotation((ScrimBasis){right, scrim_vec3_cross(back, right), back});
    camera->subject = scrim_vec3_distance(from, at);
}

ScrimDraw *add_mesh(const ScrimMesh *mesh, ScrimVec3 position, ScrimVec3 scale) {
    require(mesh && rig.frame.draws.count < MOST_DRAWS);
    ScrimDraw *draw = &rig.frame.draws.items[rig.frame.draws.count++];
    *draw = (ScrimDraw){.id = (uint64_t)rig.frame.draws.count,
                        .mesh = mesh,
                        .material = scrim_material_default(),
                        .place = {scrim_basis_make(SCRIM_QUAT_IDENTITY, scale), in_world(position)},
                        .lighting = -1};
    draw->material.metallic = draw->material.specular = 0;
    return draw;
}

ScrimDraw *add_sphere(ScrimVec3 centre, float radius) {
    return add_mesh(scrim_mesh_sphere(&rig.arena), centre, grey(radius));
}

ScrimDraw *add_box(ScrimVec3 centre, ScrimVec3 size) {
    return add_mesh(scrim_mesh_box(&rig.arena), centre, size);
}

ScrimDraw *add_ground(void) {
    return add_mesh(scrim_mesh_square(&rig.arena), ORIGIN, grey(2000));
}

ScrimDraw *add_card(float z) {
    return add_mesh(card_mesh(), scrim_vec3(0, 0, z), WHITE);
}

ScrimMesh *card_mesh(void) {
    static const uint32_t INDICES[] = {0, 2, 1, 1, 2, 3};
    static const ScrimVec3 CORNERS[] = {{-1, 1, 0}, {1, 1, 0}, {-1, -1, 0}, {1, -1, 0}};
    static const ScrimVec3 NORMALS[] = {{0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {0, 0, 1}};
    static const ScrimVec4 TANGENTS[] = {{1, 0, 0, 1}, {1, 0, 0, 1}, {1, 0, 0, 1}, {1, 0, 0, 1}};
    static const ScrimVec2 UVS[] = {{0, 0}, {1, 0}, {0, 1}, {1, 1}};
    ScrimMesh *mesh = SCRIM_NEW(&rig.arena, ScrimMesh, 1);
    require(mesh);
    *mesh = (ScrimMesh){.id = scrim_unique_id(),
                        .vertex_count = SCRIM_COUNT(CORNERS),
                        .index_count = SCRIM_COUNT(INDICES),
                        .indices = INDICES,
                        .positions = CORNERS,
                        .normals = NORMALS,
                        .tangents = TANGENTS,
                        .uvs = {UVS},
                        .bounds = {{-1, -1, 0}, {1, 1, 0}}};
    return mesh;
}

ScrimTexture make_texture(int width, int height, const uint8_t *pixels) {
    ScrimImage *image = SCRIM_NEW(&rig.arena, ScrimImage, 1);
    const uint8_t *copy = scrim_arena_copy(&rig.arena, pixels, (size_t)width * height, 4);
    require(image && copy);
    *image = (ScrimImage){scrim_unique_id(), width, height, copy};
    return (ScrimTexture){.image = image, .nearest = true, .u_axis = {1, 0}, .v_axis = {0, 1}};
}

const ScrimPanorama *make_panorama(int width, ScrimVec3 (*light_from)(ScrimVec3 direction)) {
    int height = width / 2;
    ScrimPanorama *panorama = SCRIM_NEW(&rig.arena, ScrimPanorama, 1);
    ScrimVec3 *pixels = SCRIM_NEW(&rig.arena, ScrimVec3, width * height);
    require(panorama && pixels);
    for (int y = 0; y < height; y++) {
        double up = SCRIM_PI * (0.5 - (y + 0.5) / height);
        for (int x = 0; x < width; x++) {
            double right = 2 * SCRIM_PI * ((x + 0.5) / width - 0.5);
            pixels[y * width + x] =
                light_from(scrim_vec3(cos(up) * sin(right), sin(up), -cos(up) * cos(right)));
        }
    }
    *panorama = (ScrimPanorama){scrim_unique_id(), width, height, pixels};
    return panorama;
}

ScrimLight *add_light(ScrimLightType type, ScrimVec3 position, ScrimVec3 direction,
                      float intensity) {
    require(rig.frame.lights.count < MOST_LIGHTS);
    ScrimLight *light = &rig.frame.lights.items[rig.frame.lights.count++];
    *light = (ScrimLight){.type = type,
                          .position = in_world(position),
                          .direction = unit(direction),
                          .radiance = grey(intensity),
                          .shadow = type == SCRIM_LIGHT_SUN};
    return light;
}

ScrimLight *add_sun(ScrimVec3 direction) {
    return add_light(SCRIM_LIGHT_SUN, ORIGIN, direction, (float)SCRIM_PI);
}

void light_as_actor(ScrimDraw *draw, ScrimActorLighting lighting) {
    draw->lighting = rig.frame.lightings.count;
    require(SCRIM_PUSH(rig.frame.lightings, lighting));
}

static ScrimVec3 dusk(ScrimVec3 direction) {
    return scrim_vec3(0.3f + 0.2f * direction.x, 0.3f, 0.4f + 0.3f * direction.y);
}

static void add_deformed_things(void) {
    ScrimDraw *capsule = add_mesh(scrim_mesh_capsule(&rig.arena), ORIGIN, WHITE);
    capsule->joint_count = 2;
    capsule->material.sheen = grey(0.5f);
    for (int end = 0; end < 2; end++) {
        ScrimAffine joint = {scrim_basis_make(SCRIM_QUAT_IDENTITY, grey(0.3f)), {1, 0.3f + end, 1}};
        require(SCRIM_PUSH(rig.frame.joints, joint));
    }
    light_as_actor(capsule,
                   (ScrimActorLighting){
                       .id = 1, .key = {3, 1, 0}, .rim = {0, 1, 2}, .rim_direction = {1, 0, 0}});

    static const ScrimVec3 LEAN[] = {{1, 0, 0}, {1, 0, 0}, {0, 0, 0}, {0, 0, 0}};
    static const ScrimMorph MORPH = {.positions = LEAN, .reach = {{0, 0, 0}, {1, 0, 0}}};
    static const uint8_t TEXELS[] = {200, 90, 220, 255, 90, 200, 220, 0};
    ScrimMesh *mesh = card_mesh();
    mesh->morphs = &MORPH;
    mesh->morph_count = 1;
    require(SCRIM_PUSH(rig.frame.weights, 0.5f));
    ScrimMaterial *material = &add_mesh(mesh, scrim_vec3(1, 1, -1), WHITE)->material;
    material->alpha_mode = SCRIM_ALPHA_MASK;
    material->emissive = grey(0.1f);
    for (int slot = 0; slot < SCRIM_TEXTURE_SLOT_COUNT; slot++) {
        material->textures[slot] = make_texture(2, 1, TEXELS);
    }
}

static void add_toon_thing(void) {
    static const uint8_t TEXELS[] = {200, 190, 220, 255, 90, 200, 120, 255};
    ScrimMaterial *material = &add_sphere(scrim_vec3(-0.9f, 1.6f, -0.5f), 0.4f)->material;
    material->is_toon = true;
    material->toon = (ScrimToon){.shade = grey(0.3f),
                                 .matcap = grey(0.2f),
                                 .rim = grey(0.2f),
                                 .rim_power = 3,
                                 .outline_mode = SCRIM_OUTLINE_WORLD,
                                 .outline_width = 0.05f,
                                 .uv_spin = 1};
    for (int slot = SCRIM_TEXTURE_SHADE; slot < SCRIM_TEXTURE_SLOT_COUNT; slot++) {
        material->textures[slot] = make_texture(2, 1, TEXELS);
    }
}

void add_everything(void) {
    rig.frame.environment = (ScrimEnvironment){make_panorama(16, dusk), WHITE};
    rig.frame.floor_shadow = 0.5f;
    look(scrim_vec3(0, 2, 5), scrim_vec3(0, 0.7f, 0));
    add_sun(scrim_vec3(1, -1, -0.4f));
    add_light(SCRIM_LIGHT_POINT, scrim_vec3(0, 1, 2), ORIGIN, 2);
    add_ground();
    ScrimDraw *metal = add_sphere(scrim_vec3(-0.8f, 0.5f, 0), 0.5f);
    metal->material.metallic = 1;
    metal->material.roughness = 0.3f;
    ScrimDraw *glass = add_box(scrim_vec3(-0.2f, 0.4f, 1.2f), grey(0.7f));
    glass->material.alpha_mode = SCRIM_ALPHA_BLEND;
    glass->material.alpha = 0.4f;
    add_deformed_things();
    add_toon_thing();
}

void render(void) {
    ScrimError error;
    if (!rig.renderer) {
        rig.renderer = scrim_renderer_create(&error);
    }
    if (!rig.renderer || !scrim_renderer_draw(rig.renderer, &rig.frame, &rig.options, &rig.picture,
                                              &rig.stats, &error)) {
        fail_requirement(error.message, __FILE__, __LINE__);
    }
}

ScrimPicture keep_picture(void) {
    ScrimPicture copy = rig.picture;
    copy.pixels = scrim_arena_copy(&rig.arena, copy.pixels, (size_t)copy.width * copy.height,
                                   sizeof *copy.pixels);
    require(copy.pixels);
    return copy;
}

double largest_difference(ScrimPicture other) {
    double mean, largest;
    require(scrim_picture_difference(&rig.picture, &other, &mean, &largest, &(ScrimError){0}));
    return largest;
}

double mean_difference(ScrimPicture other) {
    double mean, largest;
    require(scrim_picture_difference(&rig.picture, &other, &mean, &largest, &(ScrimError){0}));
    return mean;
}

ScrimVec3 pixel(int x, int y) {
    require(x >= 0 && x < rig.picture.width && y >= 0 && y < rig.picture.height);
    ScrimVec4 value = rig.picture.pixels[y * rig.picture.width + x];
    return scrim_vec3(value.x, value.y, value.z);
}

ScrimVec3 seen_at(ScrimVec3 point) {
    float aspect = (float)rig.picture.width / rig.picture.height;
    ScrimVec3 place = scrim_camera_project(&rig.frame.camera, aspect, in_world(point));
    float x = place.x * rig.picture.width - 0.5f, y = place.y * rig.picture.height - 0.5f;
    int left = (int)floorf(x), top = (int)floorf(y);
    return scrim_vec3_lerp(
        scrim_vec3_lerp(pixel(left, top), pixel(left + 1, top), x - left),
        scrim_vec3_lerp(pixel(left, top + 1), pixel(left + 1, top + 1), x - left), y - top);
}

ScrimVec3 pixel_ray(int x, int y) {
    float millimetres = 36.0f / rig.options.width;
    ScrimVec3 on_film = {(x + 0.5f - rig.options.width / 2.0f) * millimetres,
                         (rig.options.height / 2.0f - y - 0.5f) * millimetres,
                         -rig.frame.camera.lens};
    return unit(scrim_quat_rotate(rig.frame.camera.rotation, on_film));
}

ScrimVec3 ground_at(int x, int y) {
    ScrimVec3 eye = scrim_vec3_from_double3(rig.frame.camera.position), ray = pixel_ray(x, y);
    return scrim_vec3_add_scaled(eye, ray, -eye.y / ray.y);
}
