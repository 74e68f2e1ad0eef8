#include "support.h"

#include <glob.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static void assert_holds(const char *path, const char *text) {
    ScrimArena arena = {0};
    ScrimBytes contents;
    ScrimError error;
    require(scrim_file_read(path, strlen(text), &arena, &contents, &error));
    assert_int_equal(contents.size, strlen(text));
    assert_string_equal(contents.data, text);
    scrim_arena_free(&arena);
}

static void assert_no_drafts(void) {
    glob_t found;
    assert_int_equal(glob(scratch_path(".scrim*"), 0, NULL, &found), GLOB_NOMATCH);
    globfree(&found);
}

static ScrimError refusal_to_read(const char *path) {
    ScrimArena arena = {0};
    ScrimBytes contents;
    ScrimError error;
    require(!scrim_file_read(path, 4, &arena, &contents, &error));
    assert_contains(error.message, path);
    scrim_arena_free(&arena);
    return error;
}

TEST(a_file_is_written_replaced_and_read) {
    assert_holds(scratch_file("scène 1%s.txt", "a longer text", 13), "a longer text");
    assert_holds(scratch_file("scène 1%s.txt", "short", 5), "short");
    assert_holds(scratch_file("empty", "", 0), "");
    assert_no_drafts();
}

TEST(a_refusal_to_read_names_its_cause) {
    assert_contains(refusal_to_read(scratch_path("absent")).message, "No such file");
    assert_contains(refusal_to_read(scratch_path(".")).message, "a folder");
    require(mkfifo(scratch_path("pipe"), 0600) == 0);
    assert_contains(refusal_to_read(scratch_path("pipe")).message, "not a regular file");
    assert_int_equal(refusal_to_read(scratch_file("five", "12345", 5)).code, SCRIM_ERROR_LIMIT);
}

TEST(a_refusal_to_write_names_its_cause) {
    ScrimError error;
    assert_false(scrim_file_write(scratch_path("absent/file"), "", 0, &error));
    assert_contains(error.message, "absent/file: No such file");
    assert_false(scrim_file_write(scratch_path("."), "", 0, &error));
    assert_contains(error.message, "not a regular file");
}

TEST(a_write_that_fails_halfway_keeps_the_old_file) {
    const char *path = scratch_file("kept", "old", 3);
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, usual.rlim_max});
    ScrimError error;
    bool written = scrim_file_write(path, "far too long", 12, &error);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(written);
    assert_contains(error.message, "too large");
    assert_holds(path, "old");
    assert_no_drafts();
}

TEST(a_replaced_file_keeps_its_permissions) {
    const char *path = scratch_file("private", "old", 3);
    require(chmod(path, 0640) == 0);
    struct stat status;
    require(stat(scratch_file("private", "new", 3), &status) == 0);
    assert_int_equal(status.st_mode & 0777, 0640);
}

TEST(a_draft_shows_only_once_published) {
    ScrimArena arena = {0};
    ScrimError error;
    const char *path = scratch_file("film", "old", 3);
    const char *draft = scrim_file_draft(path, &arena, &error);
    require(draft && scrim_file_write(draft, "new", 3, &error));
    assert_holds(path, "old");
    assert_true(scrim_file_publish(draft, path, &error));
    assert_holds(path, "new");

    draft = scrim_file_draft(path, &arena, &error);
    require(draft);
    assert_false(scrim_file_publish(draft, scratch_path("absent/film"), &error));
    assert_no_drafts();
    scrim_arena_free(&arena);
}

// Containers that share a folder often have the same process id.
TEST(a_draft_of_another_process_is_stepped_around) {
    ScrimArena arena = {0};
    const char *name = scrim_arena_format(&arena, ".scrim-draft-%ld-%llu", (long)getpid(),
                                          (unsigned long long)scrim_unique_id() + 2);
    const char *theirs = scratch_file(name, "theirs", 6);
    assert_holds(scratch_file("ours", "ours", 4), "ours");
    assert_holds(theirs, "theirs");
    unlink(theirs);
    scrim_arena_free(&arena);
}

static bool write_and_read(void *path, ScrimError *error) {
    ScrimArena arena = {0};
    ScrimBytes contents;
    bool succeeded = scrim_file_write(path, "text", 4, error) &&
                     scrim_file_read(path, 4, &arena, &contents, error);
    scrim_arena_free(&arena);
    return succeeded;
}

TEST(running_out_of_memory_is_an_error) {
    fail_each_allocation(write_and_read, (void *)scratch_path("memory"));
    assert_no_drafts();
}

TEST(paths_are_relative_to_the_file_that_holds_them) {
    ScrimArena arena = {0};
    assert_string_equal(scrim_path_beside("a/b/c.lua", "../d.glb", &arena), "a/b/../d.glb");
    assert_string_equal(scrim_path_beside("/c.lua", "d.glb", &arena), "/d.glb");
    assert_string_equal(scrim_path_beside("c.lua", "d.glb", &arena), "d.glb");
    assert_string_equal(scrim_path_beside("a/c.lua", "/d.glb", &arena), "/d.glb");
    assert_string_equal(scrim_path_beside(NULL, "d.glb", &arena), "d.glb");
    scrim_arena_free(&arena);
}

TEST(an_extension_matches_in_any_case) {
    assert_true(scrim_path_has_extension("a.b.PNG", ".png"));
    assert_false(scrim_path_has_extension("a.png.txt", ".png"));
    assert_false(scrim_path_has_extension("png", ".png"));
}

TEST(an_embedded_file_is_found_by_name) {
    const ScrimEmbeddedFile files[] = {{"a", "1", 1}, {"b", "2", 1}, {0}};
    assert_ptr_equal(scrim_embedded_find(files, "b"), &files[1]);
    assert_null(scrim_embedded_find(files, "c"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_is_written_replaced_and_read),
        cmocka_unit_test(a_refusal_to_read_names_its_cause),
        cmocka_unit_test(a_refusal_to_write_names_its_cause),
        cmocka_unit_test(a_write_that_fails_halfway_keeps_the_old_file),
        cmocka_unit_test(a_replaced_file_keeps_its_permissions),
        cmocka_unit_test(a_draft_shows_only_once_published),
        cmocka_unit_test(a_draft_of_another_process_is_stepped_around),
        cmocka_unit_test(running_out_of_memory_is_an_error),
        cmocka_unit_test(paths_are_relative_to_the_file_that_holds_them),
        cmocka_unit_test(an_extension_matches_in_any_case),
        cmocka_unit_test(an_embedded_file_is_found_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
