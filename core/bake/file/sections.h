/// The sections of a bake, and what each was made from.
#ifndef SCRIM_BAKE_SECTIONS_H
#define SCRIM_BAKE_SECTIONS_H

#include "baker.h"

#include <scrim/bake.h>

typedef struct Section {
    const ScrimBaker *baker;
    size_t member;  ///< The offset of its pointer in a ScrimBake.
    int step_count; ///< How many names its baker shows progress under.
} Section;

enum { LIGHTMAP_SECTION, PROBE_SECTION, REFLECTION_SECTION, VISIBLE_SECTION, SECTION_COUNT };

extern const Section SCRIM_BAKE_SECTIONS[SECTION_COUNT];

/// Digests that are the same in every process, and on every machine.
typedef struct Inputs {
    uint64_t shapes, materials, lights, settings;
} Inputs;

struct ScrimStoredBake {
    ScrimBake bake;
    bool is_present[SECTION_COUNT]; ///< It was baked, even if that left nothing to keep.
    Inputs inputs[SECTION_COUNT];
};

bool scrim_bake_has(const ScrimBake *bake, const Section *section);
void scrim_bake_drop(ScrimBake *bake, const Section *section);

/// Fills one for each section.
void scrim_bake_digest(const ScrimFrame *frame, const ScrimBakeSettings *settings, Inputs *inputs);
uint64_t scrim_bake_digest_mesh(const ScrimMesh *mesh);

/// Gives the contents of its file.
bool scrim_bake_write(const ScrimStoredBake *stored, ScrimArena *arena, ScrimBytes *contents,
                      ScrimError *error);

#endif
