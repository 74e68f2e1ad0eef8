// Flat mirrors, against the geometry of a reflection.
#include "rig.h"

#include <scrim/frame/set.h>

static const ScrimVec3 BALL = {0.4f, 0.7f, 0};

static ScrimDraw *polished(ScrimDraw *draw) {
    draw->material.is_mirror = true;
    draw->material.metallic = draw->material.specular = 1;
    draw->material.roughness = 0;
    return draw;
}

static ScrimDraw *add_floor(void) {
    rig.options.width = rig.options.height = 128;
    look(scrim_vec3(0, 2, 5), ORIGIN);
    return polished(add_box(scrim_vec3(0, -0.1f, 0), scrim_vec3(12, 0.2f, 12)));
}

static ScrimDraw *add_glow(ScrimVec3 centre, float radius) {
    ScrimDraw *ball = add_sphere(centre, radius);
    ball->material.color = ORIGIN;
    ball->material.emissive = WHITE;
    return ball;
}

static ScrimVec3 below(ScrimVec3 point) {
    return scrim_vec3(point.x, -point.y, point.z);
}

typedef struct Spot {
    double light;
    double miss;  ///< Pixels from its middle to where it was looked for.
    double width; ///< Its standard deviation along a row.
} Spot;

static Spot spot_near(ScrimVec3 point) {
    ScrimVec3 place =
        scrim_camera_project(&rig.frame.camera, 1, (ScrimDouble3){point.x, point.y, point.z});
    double middle_x = place.x * rig.options.width, middle_y = place.y * rig.options.height;
    double light = 1e-9, across = 0, down = 0, squares = 0;
    for (int y = (int)middle_y - 16; y <= (int)middle_y + 16; y++) {
        for (int x = (int)middle_x - 16; x <= (int)middle_x + 16; x++) {
            double value = pixel(x, y).x, right = x + 0.5 - middle_x;
            light += value;
            across += value * right;
            down += value * (y + 0.5 - middle_y);
            squares += value * right * right;
        }
    }
    return (Spot){light, hypot(across, down) / light, sqrt(squares / light)};
}

// The image is further off than the ball, and smaller by as much.
static void assert_image(ScrimVec3 ball, ScrimVec3 image, double reflectance) {
    ScrimDouble3 points[] = {{ball.x, ball.y, ball.z}, {image.x, image.y, image.z}};
    double shrinking = scrim_camera_project(&rig.frame.camera, 1, points[0]).z /
                       scrim_camera_project(&rig.frame.camera, 1, points[1]).z;
    double expected = reflectance * spot_near(ball).light * shrinking * shrinking;
    assert_true(spot_near(image).miss < 0.35);
    assert_true(fabs(spot_near(image).light / expected - 1) < 0.1);
}

static void a_floor_shows_a_ball_as_far_below_as_it_is_above(void **fixture) {
    (void)fixture;
    ScrimDraw *floor = add_floor();
    add_glow(BALL, 0.15f);
    render();
    assert_image(BALL, below(BALL), 1);
    floor->material.is_mirror = false;
    render();
    assert_true(spot_near(below(BALL)).light < 1e-3);
}

static void a_non_metal_reflects_by_fresnels_law(void **fixture) {
    (void)fixture;
    add_floor()->material.metallic = 0;
    add_glow(BALL, 0.15f);
    render();
    double cosine = unit(scrim_vec3_subtract(scrim_vec3(0, 2, 5), below(BALL))).y;
    assert_image(BALL, below(BALL), 0.04 + 0.96 * pow(1 - cosine, 5));
}

static void what_is_behind_a_mirror_is_cut_away(void **fixture) {
    (void)fixture;
    add_floor();
    rig.frame.environment.color = grey(0.25f);
    render();
    ScrimPicture empty = keep_picture();
    assert_true(fabs(seen_at(ORIGIN).x - 0.25) < 0.01);
    add_glow(scrim_vec3(0, -1, 2), 0.5f);
    render();
    assert_true(largest_difference(empty) == 0);
}

static void a_turned_mirror_shows_what_the_camera_cannot_see(void **fixture) {
    (void)fixture;
    rig.options.width = rig.options.height = 128;
    ScrimDraw *glass = polished(add_card(0));
    // Its normal is halfway between +Z and +X.
    float half = sqrtf(0.5f);
    glass->place.basis = (ScrimBasis){{half, 0, -half}, {0, 1, 0}, {half, 0, half}};
    add_glow(scrim_vec3(3, 0.4f, 0.3f), 0.2f);
    render();
    Spot spot = spot_near(scrim_vec3(-0.3f, 0.4f, -3));
    assert_true(spot.light > 50 && spot.miss < 0.35);
}

static void roughness_blurs_more_what_is_further_off(void **fixture) {
    (void)fixture;
    ScrimDraw *floor = add_floor();
    // One tile stands on the floor, and the other hangs over it.
    const ScrimVec3 low = {-0.7f, 0.05f, 0}, high = {0.7f, 1, 0};
    add_box(low, scrim_vec3(0.1f, 0.1f, 0.01f))->material.emissive = WHITE;
    add_box(high, scrim_vec3(0.1f, 0.1f, 0.01f))->material.emissive = WHITE;
    render();
    Spot near = spot_near(low), far = spot_near(below(high));
    floor->material.roughness = 0.25f;
    render();
    assert_true(spot_near(low).width < 1.5 * near.width);
    assert_true(spot_near(below(high)).width > 3 * far.width);
    assert_true(fabs(spot_near(below(high)).light / far.light - 1) < 0.25);
}

static void assert_foot_is_dark(void) {
    render();
    for (int step = -4; step <= 4; step++) {
        assert_true(seen_at(scrim_vec3(0, 0.02f * (float)step, 0)).x < 0.02);
    }
}

// First with the sky behind a black wall, and then with a bright sole beneath it.
static void no_seam_shows_at_the_foot_of_a_wall(void **fixture) {
    (void)fixture;
    add_floor();
    rig.frame.environment.color = WHITE;
    add_card(0)->material.color = ORIGIN;
    assert_foot_is_dark();
    ScrimDraw *sole = add_card(-1);
    sole->place.basis = (ScrimBasis){{1, 0, 0}, {0, 0, 1}, {0, -1, 0}};
    assert_foot_is_dark();
}

static void a_normal_map_bends_the_image(void **fixture) {
    (void)fixture;
    rig.options.width = rig.options.height = 128;
    ScrimDraw *glass = polished(add_card(0));
    add_glow(scrim_vec3(0, 0, 6), 0.3f);
    render();
    assert_true(spot_near(ORIGIN).miss < 0.35);
    // Normals that lean toward +X find the ball from further toward -X.
    glass->material.textures[SCRIM_TEXTURE_NORMAL] =
        make_texture(1, 1, (const uint8_t[]){140, 128, 254, 255});
    render();
    assert_true(seen_at(scrim_vec3(-0.15f, 0, 0)).x > 0.9 &&
                seen_at(scrim_vec3(0.1f, 0, 0)).x < 0.1);
}

static void a_set_can_be_a_mirror_and_be_in_one(void **fixture) {
    (void)fixture;
    add_floor();
    add_glow(BALL, 0.15f);
    ScrimError error = {0};
    ScrimSet *set = scrim_set_from_draws(rig.frame.draws.items, rig.frame.draws.count, &error);
    rig.frame.set = set;
    rig.frame.draws.count = 0;
    render();
    assert_image(BALL, below(BALL), 1);
    ScrimPicture culled = keep_picture();
    rig.options.culling = false;
    render();
    assert_true(largest_difference(culled) == 0);
    rig.frame.set = NULL;
    scrim_set_release(set);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_floor_shows_a_ball_as_far_below_as_it_is_above),
        RIG_TEST(a_non_metal_reflects_by_fresnels_law),
        RIG_TEST(what_is_behind_a_mirror_is_cut_away),
        RIG_TEST(a_turned_mirror_shows_what_the_camera_cannot_see),
        RIG_TEST(roughness_blurs_more_what_is_further_off),
        RIG_TEST(no_seam_shows_at_the_foot_of_a_wall),
        RIG_TEST(a_normal_map_bends_the_image),
        RIG_TEST(a_set_can_be_a_mirror_and_be_in_one),
    };
    return cmocka_run_group_tests(tests, NULL, rig_close);
}
