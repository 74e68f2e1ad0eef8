#include "support.h"

#include <scrim/frame.h>

#include <stb_image.h>
#include <unistd.h>

TEST(resizing_keeps_pixels_only_at_the_same_size_and_has_limits) {
    ScrimPicture picture = {0};
    ScrimError error;
    require(scrim_picture_resize(&picture, 2, 3, &error));
    picture.pixels[5].x = 1;
    require(scrim_picture_resize(&picture, 2, 3, &error));
    assert_false(scrim_picture_resize(&picture, 0, 3, &error));
    assert_false(scrim_picture_resize(&picture, 2, SCRIM_PICTURE_MAX_SIDE + 1, &error));
    assert_int_equal(error.code, SCRIM_ERROR_LIMIT);
    assert_near(picture.pixels[5].x, 1, 0);
    require(scrim_picture_resize(&picture, 3, 2, &error));
    assert_near(picture.pixels[5].x, 0, 0);
    scrim_picture_free(&picture);
}

TEST(means_take_each_channel_and_differences_leave_out_alpha) {
    ScrimPicture a = {2, 1, (ScrimVec4[]){{1, 0, 0, 1}, {0, 0.5f, 4, 0}}, true};
    ScrimPicture b = {2, 1, (ScrimVec4[]){{0, 0, 2, 9}, {0, 0.5f, 1, 0}}, true};
    ScrimVec4 average = scrim_picture_mean(&a);
    assert_vec3_near(scrim_vec3(average.x, average.y, average.z), scrim_vec3(0.5f, 0.25f, 2), 0);
    assert_near(average.w, 0.5, 0);
    double mean, largest;
    ScrimError error;
    require(scrim_picture_difference(&a, &b, &mean, &largest, &error));
    assert_near(mean, 1, 0);
    assert_near(largest, 3, 0);
    b = (ScrimPicture){1, 2, b.pixels, true};
    assert_false(scrim_picture_difference(&a, &b, &mean, &largest, &error));
    assert_contains(error.message, "2x1 with one of 1x2");
}

static void check_saved(ScrimPicture picture, const uint8_t *want) {
    ScrimError error;
    const char *path = scratch_path("picture.png");
    require(scrim_picture_save(&picture, path, &error));
    int width, height, channels;
    uint8_t *bytes = stbi_load(path, &width, &height, &channels, 3);
    require(bytes && width == picture.width && height == picture.height);
    assert_memory_equal(bytes, want, (size_t)3 * width * height);
    stbi_image_free(bytes);
}

TEST(a_saved_picture_is_in_srgb_from_the_top_row) {
    ScrimVec4 pixels[] = {{0.2f, 0.002f, 1, 1}, {-1, 7, NAN, 0}};
    check_saved((ScrimPicture){1, 2, pixels, false}, (const uint8_t[]){51, 1, 255, 0, 255, 0});
    check_saved((ScrimPicture){1, 2, pixels, true}, (const uint8_t[]){124, 7, 255, 0, 255, 0});
}

TEST(a_picture_that_cannot_be_saved_names_the_file) {
    ScrimPicture picture = {1, 1, &(ScrimVec4){0}, false};
    ScrimError error;
    assert_false(scrim_picture_save(&picture, scratch_path("shot.jpg"), &error));
    assert_contains(error.message, "shot.jpg: a picture's name must end in .png");
    assert_false(scrim_picture_save(&picture, scratch_path("missing/shot.png"), &error));
    assert_contains(error.message, "missing/shot.png");
    assert_false(scrim_picture_save(&(ScrimPicture){0}, scratch_path("empty.png"), &error));
    assert_int_not_equal(access(scratch_path("empty.png"), F_OK), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(resizing_keeps_pixels_only_at_the_same_size_and_has_limits),
        cmocka_unit_test(means_take_each_channel_and_differences_leave_out_alpha),
        cmocka_unit_test(a_saved_picture_is_in_srgb_from_the_top_row),
        cmocka_unit_test(a_picture_that_cannot_be_saved_names_the_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
