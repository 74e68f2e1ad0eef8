#include "programs.h"

#include <stdio.h>
#include <string.h>

extern const ScrimEmbeddedFile SCRIM_SHADER_FILES[];

enum { LONGEST_NAME = 128, DEEPEST_INCLUDE = 8 };

typedef SCRIM_ARRAY(char) Text;

typedef struct Assembly {
    ScrimGpu *gpu;
    Text legend;
    SCRIM_ARRAY(const ScrimEmbeddedFile *) files; ///< In the order of their numbers.
} Assembly;

static void append(Assembly *assembly, Text *text, const char *words, size_t length) {
    if (!SCRIM_RESERVE(*text, text->count + (int)length + 1)) {
        scrim_gpu_fail_memory(assembly->gpu);
        return;
    }
    memcpy(text->items + text->count, words, length);
    text->count += (int)length;
    text->items[text->count] = '\0';
}

#define APPEND(assembly, text, ...)                                                                \
    do {                                                                                           \
        char line[2 * LONGEST_NAME];                                                               \
        snprintf(line, sizeof line, __VA_ARGS__);                                                  \
        append(assembly, text, line, strlen(line));                                                \
    } while (0)

static int number_file(Assembly *assembly, const ScrimEmbeddedFile *file) {
    for (int index = 0; index < assembly->files.count; index++) {
        if (assembly->files.items[index] == file) {
            return index + 1;
        }
    }
    if (!SCRIM_PUSH(assembly->files, file)) {
        scrim_gpu_fail_memory(assembly->gpu);
    }
    int number = assembly->files.count;
    APPEND(assembly, &assembly->legend, "%s%d is %s", number > 1 ? ", " : "", number, file->name);
    return number;
}

static void include(Assembly *assembly, Text *text, const char *name, int depth) {
    const ScrimEmbeddedFile *file = scrim_embedded_find(SCRIM_SHADER_FILES, name);
    if (!file || depth > DEEPEST_INCLUDE) {
        APPEND(assembly, text, "#error cannot include %s\n", name);
        return;
    }
    int number = number_file(assembly, file), row = 1;
    APPEND(assembly, text, "#ifndef FILE_%d\n#define FILE_%d\n#line 1 %d\n", number, number,
           number);
    for (const char *start = file->text; *start; row++) {
        size_t length = strcspn(start, "\n");
        length += start[length] == '\n';
        char included[LONGEST_NAME];
        if (*start == '#' && sscanf(start, "#include \"%127[^\"]", included) == 1) {
            include(assembly, text, included, depth + 1);
        } else {
            append(assembly, text, start, length);
        }
        // An include that a condition skips takes its #line with it, so the count is set again.
        if (strncmp(start, "#in", 3) == 0 || strncmp(start, "#e", 2) == 0) {
            APPEND(assembly, text, "#line %d %d\n", row + 1, number);
        }
        start += length;
    }
    APPEND(assembly, text, "#endif\n");
}

static void define(Assembly *assembly, Text *text, const char *const *names, uint64_t switches) {
    for (int place = 0; names && names[place]; place++) {
        if (switches & SCRIM_ON(place)) {
            APPEND(assembly, text, "#define %s\n", names[place]);
        }
    }
}

static char *assemble(Assembly *assembly, const ScrimVariant *variant, const char *name) {
    Text text = {0};
    if (!name) {
        return NULL;
    }
    define(assembly, &text, SCRIM_MATERIAL_SWITCHES, variant->switches.material);
    define(assembly, &text, SCRIM_LIGHTING_SWITCHES, variant->switches.lighting);
    define(assembly, &text, SCRIM_SHADOW_SWITCHES, variant->switches.shadows);
    define(assembly, &text, SCRIM_SKIN_SWITCHES, variant->switches.skin);
    define(assembly, &text, (const char *const[]){"INSTANCED", NULL},
           variant->switches.is_instanced);
    define(assembly, &text, variant->recipe->switches, variant->switches.own);
    if (!variant->recipe->compute) {
        include(assembly, &text, "common.glsl", 0);
    }
    include(assembly, &text, name, 0);
    return text.items;
}

static ScrimGpuProgram compile(ScrimGpu *gpu, const ScrimVariant *variant) {
    Assembly assembly = {.gpu = gpu};
    char *fragment = assemble(&assembly, variant, variant->recipe->fragment);
    char *vertex = assemble(&assembly, variant, variant->recipe->vertex);
    char *compute = assemble(&assembly, variant, variant->recipe->compute);
    ScrimGpuProgram program = scrim_gpu_program_create(
        gpu, &(ScrimGpuSources){vertex, fragment, compute, assembly.legend.items});
    scrim_free(fragment);
    scrim_free(vertex);
    scrim_free(compute);
    scrim_free(assembly.legend.items);
    scrim_free(assembly.files.items);
    return program;
}

ScrimGpuProgram scrim_programs_find(ScrimPrograms *programs, ScrimGpu *gpu,
                                    const ScrimRecipe *recipe, ScrimSwitches switches) {
    for (int index = 0; index < programs->count; index++) {
        ScrimVariant *variant = &programs->items[index];
        if (variant->recipe == recipe &&
            memcmp(&variant->switches, &switches, sizeof switches) == 0) {
            // Draws are sorted by shader, so the next one most likely wants it too.
            if (index > 0) {
                ScrimVariant found = *variant;
                *variant = programs->items[0];
                programs->items[0] = found;
            }
            return programs->items[0].program;
        }
    }
    if (!SCRIM_RESERVE(*programs, programs->count + 1)) {
        scrim_gpu_fail_memory(gpu);
        return (ScrimGpuProgram){0};
    }
    ScrimVariant variant = {recipe, switches, {0}};
    variant.program = compile(gpu, &variant);
    if (variant.program.name) {
        programs->items[programs->count++] = variant;
    }
    return variant.program;
}
