// Reloading as a game or the player does: files, assets, progress, giving up and memory.
#include "studio.h"

#include <scrim/host/reload.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char SIGN[] =
    "{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[0]}],\"nodes\":[{\"mesh\":0}],"
    "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0},\"material\":0}]}],"
    "\"materials\":[{\"pbrMetallicRoughness\":{\"baseColorTexture\":{\"index\":0}}}],"
    "\"textures\":[{\"source\":0}],\"images\":[{\"uri\":\"paint.png\"}],"
    "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"}],"
    "\"bufferViews\":[{\"buffer\":0,\"byteLength\":36}],"
    "\"buffers\":[{\"uri\":\"sign.bin\",\"byteLength\":36}]}";

#define PUT_SIGN "stage:prop('sign', { model = 'sign.gltf' }) "
#define ROPE "stage:cloth('rope', { strands = { { { 0, 2, 0 }, { 0.2, 2, 0 }, { 0.4, 2, 0 } } } }) "

static ScrimError error;

static const char *folder;

/// In place, as many editors do, and with none of the core's memory, which one test counts.
static void save_bytes(const char *name, const void *bytes, size_t size) {
    char path[1024];
    snprintf(path, sizeof path, "%s%s", folder, name);
    FILE *file = fopen(path, "wb");
    require(file);
    bool is_written = fwrite(bytes, 1, size, file) == size;
    require(fclose(file) == 0 && is_written);
}

static void save(const char *name, const char *text) {
    save_bytes(name, text, strlen(text));
}

static void edit(const char *body) {
    char text[1024];
    snprintf(text, sizeof text, "return function(stage)\n%s\nend", body);
    save("scene.lua", text);
}

static void save_corners(float height, bool is_whole) {
    const float corners[9] = {0, 0, 0, 1, 0, 0, 0, height, 0};
    save_bytes("sign.bin", corners, is_whole ? sizeof corners : sizeof corners / 2);
}

static void save_paint(float red) {
    ScrimVec4 pixel = {red, 0, 0, 1};
    ScrimPicture picture = {.width = 1, .height = 1, .pixels = &pixel};
    require(scrim_picture_save(&picture, scratch_path("paint.png"), &error));
}

static int save_sign(void **fixture) {
    (void)fixture;
    folder = scratch_path("");
    save("sign.gltf", SIGN);
    save_corners(1, true);
    save_paint(0);
    return 0;
}

static void reload(ScrimCutscene *cutscene) {
    if (!scrim_cutscene_reload(cutscene, NULL, &error)) {
        fail_requirement(error.message, __FILE__, __LINE__);
    }
}

/// In order, with a "?" after each that is missing.
static const char *names_of(const ScrimFileList *list) {
    static char names[512];
    int length = 0;
    for (int index = 0; index < list->files.count; index++) {
        const ScrimListedFile *file = &list->files.items[index];
        length += snprintf(names + length, sizeof names - (size_t)length, "%s%s ",
                           strrchr(file->path, '/') + 1, file->digest ? "" : "?");
    }
    return names;
}

static ScrimDraw first_draw(ScrimCutscene *cutscene) {
    const ScrimFrame *frame = scrim_cutscene_frame(cutscene, 0, &error);
    require(frame && frame->draws.count > 0);
    return frame->draws.items[0];
}

static double steady(double seconds, int channel) {
    return 0.25 + 0 * (seconds + channel);
}

static double louder(double seconds, int channel) {
    return 2 * steady(seconds, channel);
}

TEST(it_lists_what_was_used_and_what_was_missed) {
    save("late.lua", "return 1");
    record("hum.wav", float_wav(SECOND, 1), 0.1, steady);
    ScrimCutscene *cutscene = script(PUT_SIGN "play({ clip.sound({ at = 0, file = 'hum.wav' }) }) "
                                              "stage:wait(1) require('late')");
    ScrimFileList *files = scrim_cutscene_files(cutscene);
    const char *at_first = "scene.lua sign.gltf sign.bin paint.png hum.wav ";
    assert_string_equal(names_of(files), at_first);
    reload(cutscene);
    assert_string_equal(names_of(files), at_first);
    seek(cutscene, 1);
    assert_contains(names_of(files), "hum.wav late.lua");
    edit("require('absent')");
    assert_true(scrim_file_list_changed(files));
    assert_false(scrim_cutscene_reload(cutscene, NULL, &error));
    assert_contains(names_of(files), "scene.lua absent.lua? init.lua? sign.gltf");
    assert_false(scrim_file_list_changed(files));
    save("absent.lua", "");
    assert_true(scrim_file_list_changed(files));
    reload(cutscene);
    assert_string_equal(names_of(files), "scene.lua absent.lua ");
}

TEST(a_failed_open_lists_its_files_and_shows_its_line) {
    ScrimFileList files = {0};
    remove(scratch_path("sign.bin"));
    scrim_file_list_begin(&files);
    assert_null(try_script("\t" PUT_SIGN, &error));
    scrim_file_list_end(&files);
    assert_string_equal(names_of(&files), "scene.lua sign.gltf sign.bin? ");
    scrim_file_list_free(&files);
    ScrimFault fault;
    scrim_fault_from_error(&error, &fault);
    assert_string_equal(fault.file, scratch_path("scene.lua"));
    assert_int_equal(fault.line, 2);
    assert_string_equal(fault.source, PUT_SIGN);
    assert_memory_equal(fault.cause, "prop \"sign\"", strlen("prop \"sign\""));
    scrim_error_set(&error, SCRIM_ERROR_SCRIPT, "%s:99: at the end", scratch_path("scene.lua"));
    scrim_fault_from_error(&error, &fault);
    assert_true(fault.line > 0 && fault.line < 99 && fault.source[0]);
    scrim_error_set(&error, SCRIM_ERROR_SCRIPT, "at 12:30: no place");
    scrim_fault_from_error(&error, &fault);
    assert_true(fault.line == 0 && !fault.file[0] && strcmp(fault.cause, error.message) == 0);
}

static uint64_t sign_digest(ScrimCutscene *cutscene) {
    ScrimAssets *assets = scrim_stage_assets(scrim_cutscene_stage(cutscene));
    const ScrimModelAsset *asset = scrim_assets_model(assets, scratch_path("sign.gltf"), &error);
    require(asset);
    return asset->digest;
}

TEST(a_model_is_kept_until_one_of_its_files_holds_something_else) {
    ScrimCutscene *cutscene = script(PUT_SIGN);
    uint64_t id = first_draw(cutscene).mesh->id, digest = sign_digest(cutscene);
    save_corners(1, true);
    reload(cutscene);
    assert_int_equal(first_draw(cutscene).mesh->id, id);
    save_paint(1);
    reload(cutscene);
    assert_int_equal(first_draw(cutscene).material.textures[0].image->pixels[0], 255);
    assert_int_equal(sign_digest(cutscene), digest);
    // Of one size, and many within one step of the file system's clock.
    for (int height = 2; height < 30; height++) {
        save_corners((float)height, true);
        reload(cutscene);
        assert_near(first_draw(cutscene).mesh->bounds.high.y, height, 0);
        assert_int_not_equal(sign_digest(cutscene), digest);
    }
}

TEST(the_last_good_cutscene_keeps_its_own_model) {
    ScrimCutscene *cutscene = script(PUT_SIGN);
    save_corners(5, false);
    assert_false(scrim_cutscene_reload(cutscene, NULL, &error));
    assert_contains(error.message, "sign.gltf");
    save_corners(5, true);
    edit(PUT_SIGN "error('after the model')");
    for (int attempt = 0; attempt < 3; attempt++) {
        assert_false(scrim_cutscene_reload(cutscene, NULL, &error));
    }
    assert_near(first_draw(cutscene).mesh->bounds.high.y, 1, 0);
}

static uint64_t newest_mesh(ScrimCutscene *cutscene) {
    const ScrimFrame *frame = scrim_cutscene_frame(cutscene, 0, &error);
    require(frame);
    uint64_t newest = 0;
    for (int index = 0; index < frame->draws.count; index++) {
        uint64_t id = frame->draws.items[index].mesh->id;
        newest = id > newest ? id : newest;
    }
    return newest;
}

TEST(a_figure_and_its_garments_are_not_made_again) {
    ScrimCutscene *cutscene = script("stage:actor('mira', { figure = {} }):wear('cape', "
                                     "{ garment = 'cape', warm_up = 0 })");
    uint64_t newest = newest_mesh(cutscene);
    reload(cutscene);
    assert_int_equal(newest_mesh(cutscene), newest);
}

TEST(the_mix_follows_a_changed_sound) {
    record("hum.wav", float_wav(SECOND, 1), 0.5, steady);
    ScrimCutscene *cutscene = script("play({ clip.sound({ at = 0, file = 'hum.wav' }) })");
    float before = mix(cutscene, 0.1)[SECOND / 20].left;
    record("hum.wav", float_wav(SECOND, 1), 0.5, louder);
    reload(cutscene);
    assert_at_least(before, 0.1);
    assert_near(mix(cutscene, 0.1)[SECOND / 20].left, 2 * before, 1e-6);
}

typedef struct Watcher {
    int calls_left, last_tick, wanted;
} Watcher;

static bool watch(void *context, int tick, int wanted) {
    Watcher *watcher = context;
    watcher->last_tick = tick;
    watcher->wanted = wanted;
    return watcher->calls_left-- > 0;
}

static uint64_t hash_of(ScrimCutscene *cutscene) {
    uint64_t digest;
    require(scrim_stage_hash(scrim_cutscene_stage(cutscene), &digest, &error));
    return digest;
}

TEST(it_reports_progress_and_can_be_given_up_anywhere) {
    ScrimCutscene *cutscene = script(ROPE "stage:wait(9)");
    seek(cutscene, 2);
    uint64_t before = hash_of(cutscene);
    static const char *const SLOW[] = {
        "stage:wait(9)",
        ROPE "stage:set({ gravity = { 1, 0, 0 } }) stage:wait(0.6) "
             "for _ = 1, 9 do pcall(stage.hash, stage) end",
        "while true do pcall(function() while true do end end) end",
    };
    Watcher watcher;
    ScrimReloadOptions options = {.progress = {watch, &watcher}};
    for (int index = 0; index < SCRIM_COUNT(SLOW); index++) {
        edit(SLOW[index]);
        watcher = (Watcher){.calls_left = 50};
        assert_false(scrim_cutscene_reload(cutscene, &options, &error));
        assert_int_equal(error.code, SCRIM_ERROR_GIVEN_UP);
        assert_int_equal(watcher.calls_left, -1);
        assert_int_equal(hash_of(cutscene), before);
    }
    edit("stage:wait(9)");
    watcher = (Watcher){.calls_left = INT_MAX};
    assert_true(scrim_cutscene_reload(cutscene, &options, &error));
    assert_true(watcher.last_tick == 120 && watcher.wanted == 120);
    watcher.calls_left = 0;
    seek(cutscene, 3);
    assert_int_equal(watcher.calls_left, 0);
}

TEST(a_past_answer_is_changed_by_a_reload_and_then_follows_its_option) {
    ScrimCutscene *cutscene = script("stage:node(({ 'a', 'b' })[stage:choose({ 'a', 'b' })])");
    require(scrim_stage_answer(scrim_cutscene_stage(cutscene), 1, &error));
    seek(cutscene, 1);
    ScrimReloadOptions other = {
        .replaces_choices = true, .choices = &(ScrimChoice){2, 0.5}, .choice_count = 1};
    assert_true(scrim_cutscene_reload(cutscene, &other, &error));
    assert_true(scrim_stage_find(scrim_cutscene_stage(cutscene), "b") > 0);
    edit("stage:node(({ 'b', 'a' })[stage:choose({ 'b', 'a' })])");
    reload(cutscene);
    assert_true(scrim_stage_find(scrim_cutscene_stage(cutscene), "b") > 0);
}

static size_t live_bytes;

static void *allocate_counted(size_t size) {
    size_t *header = aligned_alloc(SCRIM_ALIGNMENT, SCRIM_ALIGNMENT + size);
    require(header);
    live_bytes += *header = size;
    return (char *)header + SCRIM_ALIGNMENT;
}

static void release_counted(void *block) {
    size_t *header = (size_t *)((char *)block - SCRIM_ALIGNMENT);
    live_bytes -= *header;
    free(header);
}

/// An edit to the cloth, a changed model, a half-written one, and an error on the way.
static void save_four_times(ScrimCutscene *cutscene, int round) {
    for (int turn = 0; turn < 4; turn++) {
        char body[512];
        snprintf(body, sizeof body, PUT_SIGN ROPE "stage:set({ gravity = { 0, -%d, 0 } }) %s",
                 100 + round, turn == 3 ? "stage:wait(0.5) error('broken')" : "");
        edit(body);
        save_corners((float)(4 * round + turn + 1), turn != 2);
        assert_int_equal(scrim_cutscene_reload(cutscene, NULL, &error), turn < 2);
        require(scrim_cutscene_frame(cutscene, 1, &error));
    }
}

TEST(memory_is_flat_over_edits_and_broken_saves) {
    edit(PUT_SIGN ROPE);
    const char *path = scratch_path("scene.lua");
    ScrimCutsceneOptions options = scrim_cutscene_options_default();
    options.threads = 1;
    scrim_set_allocator(&(ScrimAllocator){allocate_counted, release_counted});
    ScrimCutscene *cutscene = scrim_cutscene_open(path, &options, &error);
    require(cutscene);
    seek(cutscene, 1);
    size_t early = 0;
    for (int round = 0; round < 30; round++) {
        save_four_times(cutscene, round);
        early = round == 3 ? live_bytes : early;
    }
    size_t late = live_bytes;
    scrim_cutscene_close(cutscene);
    scrim_set_allocator(NULL);
    assert_at_most((double)late, (double)early);
    assert_int_equal(live_bytes, 0);
}

static bool open_and_reload(void *path, ScrimError *failure) {
    ScrimCutsceneOptions options = scrim_cutscene_options_default();
    options.threads = 1;
    ScrimCutscene *cutscene = scrim_cutscene_open(path, &options, failure);
    bool is_well = cutscene && scrim_cutscene_reload(cutscene, NULL, failure);
    // A list that ran out of memory says so in its own way.
    is_well =
        is_well && (!scrim_cutscene_files(cutscene)->is_partial || SCRIM_FAIL_MEMORY(failure));
    scrim_cutscene_close(cutscene);
    return is_well;
}

TEST(running_out_of_memory_leaks_nothing) {
    edit(PUT_SIGN);
    fail_each_allocation(open_and_reload, (void *)scratch_path("scene.lua"));
}

#define WITH_SIGN(test) cmocka_unit_test_setup_teardown(test, save_sign, close_script)

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_SIGN(it_lists_what_was_used_and_what_was_missed),
        WITH_SIGN(a_failed_open_lists_its_files_and_shows_its_line),
        WITH_SIGN(a_model_is_kept_until_one_of_its_files_holds_something_else),
        WITH_SIGN(the_last_good_cutscene_keeps_its_own_model),
        WITH_SIGN(a_figure_and_its_garments_are_not_made_again),
        WITH_SIGN(the_mix_follows_a_changed_sound),
        WITH_SIGN(it_reports_progress_and_can_be_given_up_anywhere),
        WITH_SIGN(a_past_answer_is_changed_by_a_reload_and_then_follows_its_option),
        WITH_SIGN(memory_is_flat_over_edits_and_broken_saves),
        WITH_SIGN(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
