// The tracer against theory, and against sums that are worked out here by brute force.
#include "support.h"

#include <scrim/bake/tracer.h>

#define TRACER_TEST(name) cmocka_unit_test_teardown(name, clear_scene)

static const ScrimVec3 UP = {0, 1, 0}, DOWN = {0, -1, 0};

static ScrimArena arena;
static ScrimFrame frame;
static ScrimSet *set;
static ScrimTracer *tracer;

static int clear_scene(void **fixture) {
    (void)fixture;
    scrim_tracer_destroy(tracer);
    scrim_set_release(set);
    tracer = NULL;
    set = NULL;
    scrim_frame_free(&frame);
    scrim_arena_free(&arena);
    return 0;
}

static ScrimVec3 grey(float value) {
    return scrim_vec3(value, value, value);
}

static ScrimDraw *add(const ScrimMesh *mesh, ScrimVec3 centre, ScrimVec3 size, float albedo) {
    ScrimDraw draw = {
        .mesh = mesh,
        .material = scrim_material_default(),
        .place = {scrim_basis_make(SCRIM_QUAT_IDENTITY, size), {centre.x, centre.y, centre.z}}};
    draw.material.color = grey(albedo);
    require(mesh && SCRIM_PUSH(frame.draws, draw));
    return &frame.draws.items[frame.draws.count - 1];
}

static ScrimDraw *add_box(ScrimVec3 centre, ScrimVec3 size, float albedo) {
    return add(scrim_mesh_box(&arena), centre, size, albedo);
}

/// From -1 to 1 inside, with walls that overlap at the corners.
static void add_room(float albedo, float emission) {
    for (int side = 0; side < 6; side++) {
        ScrimVec3 axis = {side % 3 == 0, side % 3 == 1, side % 3 == 2};
        add_box(scrim_vec3_scale(axis, side < 3 ? 1.1f : -1.1f),
                scrim_vec3_add_scaled(grey(2.4f), axis, -2.2f), albedo)
            ->material.emissive = grey(emission);
    }
}

static void add_light(ScrimLight light) {
    require(SCRIM_PUSH(frame.lights, light));
}

static void trace(int bounces) {
    ScrimError error;
    scrim_tracer_destroy(tracer);
    scrim_set_release(set);
    require(frame.set = set = scrim_set_from_draws(frame.draws.items, frame.draws.count, &error));
    require(tracer = scrim_tracer_create(&frame, bounces, &error));
}

static ScrimVec3 at(float x, float y, float z) {
    return scrim_double3_relative((ScrimDouble3){x, y, z}, scrim_tracer_origin(tracer));
}

static ScrimGathered gather(ScrimVec3 position, ScrimVec3 normal, int count, uint64_t seed) {
    return scrim_tracer_gather(tracer,
                               &(ScrimGather){.position = scrim_tracer_lift(position, normal),
                                              .normal = normal,
                                              .sample_count = count,
                                              .seed = seed,
                                              .sources = SCRIM_FROM_ALL});
}

TEST(a_closed_box_shows_its_emission_over_one_less_its_albedo) {
    const float albedos[] = {0, 0.5f, 0.9f};
    for (int index = 0; index < SCRIM_COUNT(albedos); index++) {
        frame.draws.count = 0;
        frame.environment.color = grey(1000);
        add_room(albedos[index], 1);
        trace(64);
        float wanted = 1 / (1 - albedos[index]);
        assert_near(gather(at(0.9f, -1, 0.95f), UP, 6000, 1).light.x, wanted, 0.03 * wanted);
        ScrimGathered in_air = gather(at(0, 0.3f, 0), grey(0), 6000, 2);
        assert_near(in_air.light.x, wanted, 0.03 * wanted);
        assert_true(in_air.open_share == 0 && in_air.back_share == 0);
    }
    trace(1);
    assert_near(gather(at(0, -1, 0), UP, 6000, 1).light.x, 1.9, 0.05);
    assert_at_least(gather(at(0, -1.1f, 0), grey(0), 100, 1).back_share, 0.8);
}

TEST(a_small_glowing_ball_is_found_with_few_samples) {
    add_box(scrim_vec3(0, -1, 0), scrim_vec3(9, 2, 9), 0);
    add(scrim_mesh_sphere(&arena), scrim_vec3(0, 2, 0), grey(0.02f), 0)->material.emissive =
        grey(1e4f);
    trace(8);
    for (uint64_t seed = 0; seed < 8; seed++) {
        assert_near(gather(at(0, 0, 0), UP, 256, seed).light.x, 1e4 * 0.01 * 0.01, 0.1);
    }
}

TEST(suns_and_lamps_have_the_renderers_units_and_shadows) {
    add_box(scrim_vec3(0, -1, 0), scrim_vec3(400, 2, 400), 0.5f);
    add_box(scrim_vec3(50, 1, 0), scrim_vec3(1, 0.1f, 1), 0.5f);
    add_light((ScrimLight){
        .type = SCRIM_LIGHT_SUN, .direction = DOWN, .radiance = grey(3), .shadow = true});
    add_light((ScrimLight){
        .type = SCRIM_LIGHT_POINT, .position = {50, 2, 0}, .radiance = grey(8), .range = 4});
    add_light((ScrimLight){
        .type = SCRIM_LIGHT_POINT, .position = {50, 2, 0}, .radiance = grey(9), .is_extra = true});
    trace(8);
    assert_near(scrim_tracer_direct(tracer, at(0, 0.01f, 0), UP, SCRIM_FROM_ALL).x, 3 / SCRIM_PI,
                1e-5);
    assert_near(gather(at(0, 1, 0), DOWN, 500, 0).light.x, 0.5 * 3 / SCRIM_PI, 0.005);
    // The lamp casts no shadow, so it alone passes the roof.
    assert_near(scrim_tracer_direct(tracer, at(50, 0.001f, 0), UP, SCRIM_FROM_ALL).x,
                8 / (4 * SCRIM_PI) * (1 - 1 / 16.0), 1e-3);
}

TEST(the_bright_spot_beside_a_lamp_bounces_with_little_noise) {
    const double height = 0.05, eye = 2, step = 0.002;
    add_box(scrim_vec3(0, -1, 0), scrim_vec3(400, 2, 400), 0.8f);
    add_light((ScrimLight){.type = SCRIM_LIGHT_POINT,
                           .position = {0, height, 0},
                           .radiance = grey(5),
                           .shadow = true});
    trace(8);
    double wanted = 0;
    for (int ring = 0; ring < 20000; ring++) {
        double radius = (ring + 0.5) * step, squared = radius * radius;
        double shown = 0.8 / SCRIM_PI * 5 * height / pow(squared + height * height, 1.5);
        wanted += shown * eye * eye / pow(squared + eye * eye, 2) * 2 * radius * step;
    }
    for (uint64_t seed = 0; seed < 8; seed++) {
        assert_near(gather(at(0, (float)eye, 0), DOWN, 64, seed).light.x, wanted, 0.1 * wanted);
    }
}

TEST(textures_colour_a_surface_and_cut_holes_in_it) {
    static const uint8_t pixels[] = {255, 188, 0, 255, 255, 255, 255, 0};
    ScrimImage image = {scrim_unique_id(), 2, 1, pixels};
    ScrimTexture texture = {.image = &image, .u_axis = {1, 0}, .v_axis = {0, 1}};
    ScrimMaterial *material = &add(scrim_mesh_square(&arena), grey(0), grey(2), 1)->material;
    material->textures[SCRIM_TEXTURE_COLOR] = material->textures[SCRIM_TEXTURE_EMISSIVE] = texture;
    material->emissive = grey(2);
    material->alpha_mode = SCRIM_ALPHA_MASK;
    trace(8);
    ScrimSurfaceHit hit;
    assert_false(scrim_tracer_cast(tracer, at(0.5f, 1, 0.1f), DOWN, INFINITY, &hit));
    require(scrim_tracer_cast(tracer, at(-0.5f, 1, 0.1f), DOWN, INFINITY, &hit));
    assert_vec3_near(hit.albedo, scrim_vec3(1, 0.503f, 0), 0.002);
    assert_vec3_near(hit.emission, scrim_vec3(2, 1.006f, 0), 0.004);
    require(scrim_tracer_cast(tracer, at(-0.5f, -1, 0.1f), UP, INFINITY, &hit));
    assert_true(hit.is_back);
}

TEST(a_panoramas_window_is_aimed_at) {
    enum { WIDTH = 512, HEIGHT = 256, ROWS = 16 };
    ScrimVec3 *pixels = SCRIM_NEW(&arena, ScrimVec3, WIDTH * HEIGHT);
    require(pixels);
    for (int index = 0; index < WIDTH * ROWS; index++) {
        pixels[index] = grey(10);
    }
    frame.environment = (ScrimEnvironment){&(ScrimPanorama){1, WIDTH, HEIGHT, pixels}, grey(2)};
    add_box(scrim_vec3(0, -1, 0), scrim_vec3(9, 2, 9), 0.5f);
    trace(8);
    double wanted = 20 * pow(sin(SCRIM_PI * ROWS / HEIGHT), 2);
    for (uint64_t seed = 0; seed < 8; seed++) {
        assert_near(gather(at(0, 0, 0), UP, 16, seed).light.x, wanted, 0.06 * wanted);
    }
}

static bool try_tracer(void *context, ScrimError *error) {
    ScrimTracer *made = scrim_tracer_create(context, 4, error);
    scrim_tracer_destroy(made);
    return made != NULL;
}

TEST(it_reports_a_lack_of_memory) {
    add_room(0.5f, 1);
    trace(4);
    fail_each_allocation(try_tracer, &frame);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TRACER_TEST(a_closed_box_shows_its_emission_over_one_less_its_albedo),
        TRACER_TEST(a_small_glowing_ball_is_found_with_few_samples),
        TRACER_TEST(suns_and_lamps_have_the_renderers_units_and_shadows),
        TRACER_TEST(the_bright_spot_beside_a_lamp_bounces_with_little_noise),
        TRACER_TEST(textures_colour_a_surface_and_cut_holes_in_it),
        TRACER_TEST(a_panoramas_window_is_aimed_at),
        TRACER_TEST(it_reports_a_lack_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
