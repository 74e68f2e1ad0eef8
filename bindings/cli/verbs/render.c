#include "console.h"
#include "film/interrupt.h"
#include "film/output.h"
#include "film/soundtrack.h"

static bool draw_pictures(ScrimCutscene *cutscene, const Plan *plan, Output *output,
                          ScrimError *error) {
    Progress progress = {.total = plan_picture_count(plan)};
    ScrimPicture picture = {0};
    ScrimRenderOptions options = plan->picture;
    options.frames_per_second = plan->frames_per_second;
    bool drawn = true;
    for (int index = 0; drawn && index < progress.total; index++) {
        double seconds = plan_seconds(plan, plan_frame(plan, index));
        drawn = scrim_cutscene_render(cutscene, seconds, &options, &picture, error) &&
                output_take(output, &picture, error);
        if (drawn) {
            progress_advance(&progress);
        }
    }
    scrim_picture_free(&picture);
    return drawn;
}

static bool make_film(ScrimCutscene *cutscene, Plan *plan, ScrimError *error) {
    if (!plan_find_end(plan, cutscene, error)) {
        return false;
    }
    if (plan->kind == OUTPUT_SOUND) {
        return soundtrack_save(cutscene, plan, error);
    }
    Output output;
    bool made = output_open(&output, cutscene, plan, error) &&
                draw_pictures(cutscene, plan, &output, error) && output_finish(&output, error);
    output_close(&output);
    progress_erase();
    return made;
}

static Status render(const Arguments *arguments, ScrimError *error) {
    Plan plan;
    if (!plan_read(arguments, &plan, error)) {
        return STATUS_USAGE;
    }
    ScrimIsa isa;
    if (!scrim_isa_choose(&isa, error) || !interrupt_watch(error)) {
        return STATUS_FAILURE;
    }
    double start = console_clock();
    ScrimCutscene *cutscene =
        scrim_cutscene_open(arguments->operands.items[0], &arguments->cutscene, error);
    if (!cutscene) {
        return STATUS_FAILURE;
    }
    bool made = make_film(cutscene, &plan, error);
    scrim_cutscene_close(cutscene);
    if (!made) {
        return STATUS_FAILURE;
    }
    int count = plan_picture_count(&plan);
    if (plan.kind == OUTPUT_SOUND) {
        printf("Wrote %s: %.2f s of sound in %.1f s\n", plan.path, count / plan.frames_per_second,
               console_clock() - start);
        return STATUS_SUCCESS;
    }
    printf("Wrote %s: %d frame%s of %dx%d in %.1f s, on the %s path\n", plan.path, count,
           console_plural(count), plan.picture.width, plan.picture.height, console_clock() - start,
           scrim_isa_name(isa));
    return STATUS_SUCCESS;
}

const Verb RENDER_VERB = {
    .name = "render",
    .operand = "SCRIPT",
    .summary = "draw a cutscene to a video, pictures or a contact sheet",
    .details = "Draws a cutscene to the file that -o names. A frame is the same picture in any\n"
               "range, and an old file is replaced only by a finished one.\n\n"
               "  scrim render scene.lua -o scene.mp4 --size 1920x1080 --fps 24 --quality final\n"
               "  scrim render scene.lua -o frame-%04d.png --frames 100:199\n"
               "  scrim render scene.lua -o look.png --at 2.5\n"
               "  scrim render scene.lua -o sound.wav",
    .flags = PLAN_FLAGS,
    .run = render,
};
