// A program of its own, since EGL looks for drivers only once.
#include "rig.h"

#include <stdlib.h>

TEST(the_error_says_what_to_install) {
    setenv("__EGL_VENDOR_LIBRARY_FILENAMES", scratch_path("no_driver.json"), 1);
    ScrimError error;
    for (int attempt = 0; attempt < 2; attempt++) {
        assert_null(scrim_renderer_create(&error));
        assert_int_equal(error.code, SCRIM_ERROR_GRAPHICS);
        assert_contains(error.message, "there is no graphics driver");
        assert_contains(error.message, "libegl-mesa0");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_error_says_what_to_install),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
