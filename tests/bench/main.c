// scrim-bench [GROUP...]: runs these groups, or all, and prints one `name value` a line.
#include "bench.h"

#include <stdio.h>
#include <string.h>

typedef struct Group {
    const char *name;
    void (*run)(void);
} Group;

static const Group GROUPS[] = {
    {"cloth", bench_cloth},   {"draws", bench_draws},     {"frame", bench_frame},
    {"probes", bench_probes}, {"queries", bench_queries}, {"reload", bench_reload},
    {"set", bench_set},
};

static const Group *find_group(const char *name) {
    for (int index = 0; index < SCRIM_COUNT(GROUPS); index++) {
        if (strcmp(GROUPS[index].name, name) == 0) {
            return &GROUPS[index];
        }
    }
    return NULL;
}

static int show_usage(void) {
    fputs("usage: scrim-bench [GROUP...]\nThe groups are:", stderr);
    for (int index = 0; index < SCRIM_COUNT(GROUPS); index++) {
        fprintf(stderr, " %s", GROUPS[index].name);
    }
    fputs("\n", stderr);
    return 2;
}

int main(int count, char **arguments) {
    for (int index = 1; index < count; index++) {
        if (!find_group(arguments[index])) {
            return show_usage();
        }
    }
    for (int index = 0; index < (count > 1 ? count - 1 : SCRIM_COUNT(GROUPS)); index++) {
        (count > 1 ? find_group(arguments[index + 1]) : &GROUPS[index])->run();
    }
    return 0;
}
