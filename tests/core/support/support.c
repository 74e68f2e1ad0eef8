#include "support.h"

#include <ftw.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void check_near(double got, double want, double tolerance, const char *what, const char *file,
                int line) {
    check_between(got, want - tolerance, want + tolerance, what, file, line);
}

void check_between(double got, double least, double most, const char *what, const char *file,
                   int line) {
    if (!(got >= least && got <= most)) {
        print_error("%s is %.9g, outside %.9g to %.9g\n", what, got, least, most);
        _fail(file, line);
    }
}

void check_contains(const char *text, const char *part, const char *file, int line) {
    if (!strstr(text, part)) {
        print_error("\"%s\" does not contain \"%s\"\n", text, part);
        _fail(file, line);
    }
}

void fail_requirement(const char *what, const char *file, int line) {
    print_error("%s does not hold\n", what);
    _fail(file, line);
    abort();
}

float random_between(uint64_t *seed, float low, float high) {
    return low + (high - low) * (float)scrim_random_next(seed);
}

static char scratch_folder[] = "/tmp/scrim-test-XXXXXX";
static ScrimArena scratch_names;

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place) {
    (void)status, (void)type, (void)place;
    return remove(path);
}

static void remove_scratch_folder(void) {
    nftw(scratch_folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    scrim_arena_free(&scratch_names);
}

const char *scratch_path(const char *name) {
    static bool made;
    if (!made) {
        require(mkdtemp(scratch_folder));
        atexit(remove_scratch_folder);
        made = true;
    }
    return scrim_arena_format(&scratch_names, "%s/%s", scratch_folder, name);
}

const char *scratch_file(const char *name, const void *bytes, size_t size) {
    const char *path = scratch_path(name);
    ScrimError error;
    require(scrim_file_write(path, bytes, size, &error));
    return path;
}

static atomic_long allocations_left, live_blocks;

static void *allocate_until_refused(size_t size) {
    if (allocations_left-- == 0) {
        return NULL;
    }
    live_blocks++;
    return aligned_alloc(SCRIM_ALIGNMENT, size);
}

static void release_counted(void *block) {
    live_blocks--;
    free(block);
}

void fail_each_allocation(bool (*attempt)(void *context, ScrimError *error), void *context) {
    for (long allowed = 0;; allowed++) {
        ScrimError error = {0};
        allocations_left = allowed;
        live_blocks = 0;
        scrim_set_allocator(&(ScrimAllocator){allocate_until_refused, release_counted});
        bool succeeded = attempt(context, &error);
        scrim_set_allocator(NULL);
        assert_int_equal(live_blocks, 0);
        if (allocations_left >= 0) {
            assert_true(succeeded);
            return;
        }
        if (!succeeded) {
            assert_int_equal(error.code, SCRIM_ERROR_MEMORY);
        }
    }
}
