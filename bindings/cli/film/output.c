#include "output.h"

#include "interrupt.h"
#include "sheet.h"

#include <unistd.h>

static bool save_whole(const ScrimPicture *picture, const char *path, ScrimError *error) {
    interrupt_hold();
    bool saved = scrim_picture_save(picture, path, error);
    interrupt_release();
    return saved;
}

static const char *path_of_frame(const Plan *plan, int frame, ScrimArena *arena,
                                 ScrimError *error) {
    if (plan->kind != OUTPUT_SEQUENCE) {
        return plan->path;
    }
    const char *path =
        scrim_arena_format(arena, "%.*s%0*d%s", plan->number.start, plan->path, plan->number.digits,
                           frame, plan->path + plan->number.end);
    if (!path) {
        (void)SCRIM_FAIL_MEMORY(error);
    }
    return path;
}

static bool check_writable(const Plan *plan, ScrimError *error) {
    ScrimArena arena = {0};
    const char *path = path_of_frame(plan, plan->first, &arena, error);
    interrupt_hold();
    const char *draft = path ? scrim_file_draft(path, &arena, error) : NULL;
    bool is_writable = draft;
    if (draft) {
        unlink(draft);
    }
    interrupt_release();
    scrim_arena_free(&arena);
    return is_writable;
}

bool output_open(Output *output, ScrimCutscene *cutscene, const Plan *plan, ScrimError *error) {
    *output = (Output){.plan = plan};
    if (plan->kind == OUTPUT_VIDEO) {
        return encoder_open(&output->encoder, cutscene, plan, error);
    }
    return check_writable(plan, error) &&
           (plan->kind != OUTPUT_SHEET || sheet_prepare(&output->sheet, plan, error));
}

static bool write_picture(Output *output, int index, ScrimError *error) {
    const Plan *plan = output->plan;
    if (plan->kind == OUTPUT_VIDEO) {
        return encoder_write(&output->encoder, &output->picture, error);
    }
    if (plan->kind == OUTPUT_SHEET) {
        sheet_place(&output->sheet, plan, index, &output->picture);
        return true;
    }
    ScrimArena arena = {0};
    const char *path = path_of_frame(plan, plan_frame(plan, index), &arena, error);
    bool saved = path && save_whole(&output->picture, path, error);
    scrim_arena_free(&arena);
    return saved;
}

static void *write_last_picture(void *context) {
    Output *output = context;
    output->has_failed = !write_picture(output, output->count - 1, &output->failure);
    return NULL;
}

static void await_writer(Output *output) {
    if (output->is_writing) {
        pthread_join(output->writer, NULL);
        output->is_writing = false;
    }
}

static bool check_writer(Output *output, ScrimError *error) {
    await_writer(output);
    if (output->has_failed) {
        *error = output->failure;
    }
    return !output->has_failed;
}

bool output_take(Output *output, ScrimPicture *picture, ScrimError *error) {
    if (!check_writer(output, error)) {
        return false;
    }
    ScrimPicture spare = output->picture;
    output->picture = *picture;
    *picture = spare;
    output->count++;
    output->is_writing = pthread_create(&output->writer, NULL, write_last_picture, output) == 0;
    if (!output->is_writing) {
        write_last_picture(output);
    }
    return true;
}

bool output_finish(Output *output, ScrimError *error) {
    if (!check_writer(output, error)) {
        return false;
    }
    if (output->plan->kind == OUTPUT_VIDEO) {
        return encoder_finish(&output->encoder, error);
    }
    return output->plan->kind != OUTPUT_SHEET ||
           save_whole(&output->sheet, output->plan->path, error);
}

void output_close(Output *output) {
    await_writer(output);
    encoder_close(&output->encoder);
    scrim_picture_free(&output->sheet);
    scrim_picture_free(&output->picture);
}
