/// What every C test needs: cmocka, assertions on numbers and errors, and scratch files.
#ifndef SCRIM_TEST_SUPPORT_H
#define SCRIM_TEST_SUPPORT_H

#include <scrim/base.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/// Declares a cmocka test that has no fixture.
#define TEST(name) static void name(void **fixture __attribute__((unused)))

/// These fail on a NaN too.
#define assert_near(got, want, tolerance) check_near(got, want, tolerance, #got, __FILE__, __LINE__)
#define assert_at_most(got, limit) check_between(got, -INFINITY, limit, #got, __FILE__, __LINE__)
#define assert_at_least(got, limit) check_between(got, limit, INFINITY, #got, __FILE__, __LINE__)
#define assert_vec3_near(got, want, tolerance)                                                     \
    assert_at_most(scrim_vec3_distance(got, want), tolerance)
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)

/// Fails unless `condition` holds. Unlike cmocka's assertions, the analyser knows that it stops.
#define require(condition)                                                                         \
    ((condition) ? (void)0 : fail_requirement(#condition, __FILE__, __LINE__))

void check_near(double got, double want, double tolerance, const char *what, const char *file,
                int line);
void check_between(double got, double least, double most, const char *what, const char *file,
                   int line);
void check_contains(const char *text, const char *part, const char *file, int line);
_Noreturn void fail_requirement(const char *what, const char *file, int line);

/// A repeatable number from `low` to `high`.
float random_between(uint64_t *seed, float low, float high);

/// The path of `name` in a folder that is deleted at exit. It lasts until then.
const char *scratch_path(const char *name);
/// Writes that file, and gives its path.
const char *scratch_file(const char *name, const void *bytes, size_t size);

/// Calls `attempt` with its first allocation failing, then its second, and so on until none does.
/// Each attempt must free all that it took, and succeed or report SCRIM_ERROR_MEMORY.
void fail_each_allocation(bool (*attempt)(void *context, ScrimError *error), void *context);

#endif
