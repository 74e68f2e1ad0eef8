// The two kinds of context, and what the renderer refuses.
#include "rig.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

static void use_context(const char *kind) {
    rig_close(NULL);
    setenv("SCRIM_GL", kind, 1);
}

TEST(es_draws_what_core_draws) {
    add_everything();
    rig.frame.camera.opening = 8;
    rig.frame.camera.focus = rig.frame.camera.subject;
    rig.frame.post.fade = 0.1f;
    ScrimPicture by_core[SCRIM_VIEW_LINEAR + 1];
    for (int is_es = 0; is_es < 2; is_es++) {
        use_context(is_es ? "es" : "core");
        for (int view = 0; view < SCRIM_COUNT(by_core); view++) {
            rig.options.view = view;
            rig.options.sub_samples = view == SCRIM_VIEW_LINEAR ? 2 : 1;
            render();
            if (is_es) {
                assert_at_most(mean_difference(by_core[view]), 1e-4);
            } else {
                by_core[view] = keep_picture();
            }
        }
        const char *driver = scrim_renderer_describe(rig.renderer);
        const char *es = strstr(driver, "Mesa") ? "OpenGL ES 3.1" : "OpenGL ES";
        assert_int_equal(strstr(driver, es) != NULL, is_es);
    }
    use_context("");
}

TEST(an_unknown_kind_of_context_is_refused) {
    ScrimError error;
    use_context("vulkan");
    assert_null(scrim_renderer_create(&error));
    use_context("");
    assert_int_equal(error.code, SCRIM_ERROR_VALUE);
    assert_contains(error.message, "SCRIM_GL is \"vulkan\"");
}

static void check_refused(ScrimErrorCode code, const char *words) {
    ScrimError error;
    assert_false(
        scrim_renderer_draw(rig.renderer, &rig.frame, &rig.options, &rig.picture, NULL, &error));
    assert_int_equal(error.code, code);
    assert_contains(error.message, words);
}

TEST(bad_options_are_refused) {
    render();
    ScrimRenderOptions good = rig.options;
    rig.options.width = SCRIM_PICTURE_MAX_SIDE + 1;
    check_refused(SCRIM_ERROR_LIMIT, "8193x64");
    rig.options = good;
    rig.options.sub_samples = 3;
    check_refused(SCRIM_ERROR_VALUE, "3 sub-samples");
    rig.options = good;
    rig.options.view = 99;
    check_refused(SCRIM_ERROR_VALUE, "no view 99");
}

TEST(a_bad_frame_is_refused_and_the_next_is_drawn) {
    rig.frame.environment.color = WHITE;
    ScrimDraw *draw = add_mesh(scrim_mesh_capsule(&rig.arena), ORIGIN, WHITE);
    draw->material.color = grey(0.5f);
    render();
    ScrimPicture good = keep_picture();
    require(SCRIM_PUSH(rig.frame.joints, SCRIM_AFFINE_IDENTITY));
    for (draw->joint_count = 2; draw->joint_count > 0; draw->joint_count--) {
        check_refused(SCRIM_ERROR_VALUE, "lacks the joints of draw 0");
    }
    draw->lighting = 0;
    check_refused(SCRIM_ERROR_VALUE, "lacks the lighting");
    draw->lighting = -1;
    rig.frame.camera.lens = 0;
    check_refused(SCRIM_ERROR_VALUE, "lens of 0 mm");
    rig.frame.camera.lens = 50;
    rig.frame.lights.count = SCRIM_RENDER_MAX_LIGHTS + 1;
    check_refused(SCRIM_ERROR_LIMIT, "257 lights");
    rig.frame.lights.count = 0;
    render();
    assert_near(largest_difference(good), 0, 0);
}

typedef struct Job {
    ScrimRenderer *renderer;
    ScrimPicture picture;
    ScrimError error;
} Job;

static void *draw_job(void *context) {
    Job *job = context;
    scrim_renderer_draw(job->renderer, &rig.frame, &rig.options, &job->picture, NULL, &job->error);
    return NULL;
}

TEST(a_second_renderer_draws_on_another_thread) {
    rig.frame.environment.color = WHITE;
    add_sphere(ORIGIN, 1)->material.color = grey(0.5f);
    Job job = {0};
    job.renderer = scrim_renderer_create(&job.error);
    require(job.renderer);
    pthread_t thread;
    require(pthread_create(&thread, NULL, draw_job, &job) == 0);
    render();
    pthread_join(thread, NULL);
    assert_int_equal(job.error.code, SCRIM_ERROR_NONE);
    scrim_renderer_destroy(job.renderer);
    render();
    assert_near(largest_difference(job.picture), 0, 0);
    scrim_picture_free(&job.picture);
}

static bool draw_afresh(void *context, ScrimError *error) {
    (void)context;
    ScrimPicture picture = {0};
    ScrimRenderer *renderer = scrim_renderer_create(error);
    bool drawn =
        renderer && scrim_renderer_draw(renderer, &rig.frame, &rig.options, &picture, NULL, error);
    scrim_renderer_destroy(renderer);
    scrim_picture_free(&picture);
    return drawn;
}

TEST(running_out_of_memory_is_reported) {
    ScrimDraw *draw = add_mesh(scrim_mesh_capsule(&rig.arena), ORIGIN, WHITE);
    draw->material.textures[SCRIM_TEXTURE_COLOR] = make_texture(1, 1, (const uint8_t[4]){0});
    fail_each_allocation(draw_afresh, NULL);
}

int main(void) {
    // Mesa then offers no more than ES 3.1. Other drivers ignore it.
    setenv("MESA_GLES_VERSION_OVERRIDE", "3.1", 1);
    const struct CMUnitTest tests[] = {
        RIG_TEST(es_draws_what_core_draws),
        RIG_TEST(an_unknown_kind_of_context_is_refused),
        RIG_TEST(bad_options_are_refused),
        RIG_TEST(a_bad_frame_is_refused_and_the_next_is_drawn),
        RIG_TEST(a_second_renderer_draws_on_another_thread),
        RIG_TEST(running_out_of_memory_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, rig_close);
}
