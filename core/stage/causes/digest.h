/// Digests of what can move cloth. They go by contents, and never by an address, a line or the
/// number of an object or a cue, so they can be compared between two stages.
#ifndef SCRIM_STAGE_CAUSES_DIGEST_H
#define SCRIM_STAGE_CAUSES_DIGEST_H

#include "scene.h"

// digest.c. Each adds to a running digest.

/// For anything with no padding and no pointer in it.
#define DIGEST_OF(digest, value) scrim_hash_bytes(digest, &(value), sizeof(value))

uint64_t scrim_digest_number(uint64_t digest, double number);
/// The data may be NULL.
uint64_t scrim_digest_data(uint64_t digest, const ScrimData *data);
/// A path adds nothing, since a mark has the contents of its file.
uint64_t scrim_digest_value(uint64_t digest, const ScrimProperty *property, ScrimValue value);
uint64_t scrim_digest_handle(uint64_t digest, const Journal *journal, ScrimHandle handle);
uint64_t scrim_digest_place(uint64_t digest, ScrimPlace place);
uint64_t scrim_digest_shape(uint64_t digest, const ScrimClothShape *shape);
uint64_t scrim_digest_skin(uint64_t digest, const Journal *journal, const Skin *skin);
uint64_t scrim_digest_cut(uint64_t digest, const Journal *journal, const Cut *cut);

// marks.c

/// Fills in the mark of what a command makes or starts, before the command joins the journal.
void scrim_journal_mark(Journal *journal, ScrimAssets *assets, Command command);

#endif
