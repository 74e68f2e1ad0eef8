/// Tells an author who misspelt a name what is allowed, and what they probably meant.
///
///     ScrimSuggestion suggestion = {.wanted = name};
///     for (...) scrim_suggestion_offer(&suggestion, candidate);
///     scrim_error_set(error, SCRIM_ERROR_NAME, "there is no bone \"%s\"", name);
///     scrim_suggestion_explain(&suggestion, "bones", error);
#ifndef SCRIM_BASE_NAMES_H
#define SCRIM_BASE_NAMES_H

#include <scrim/base/error.h>

typedef struct ScrimSuggestion {
    const char *wanted;
    const char *nearest; ///< NULL while no name is near enough.
    int nearest_distance;
    int listed_count, unlisted_count;
    char list[640];
} ScrimSuggestion;

/// `name` must last as long as the suggestion. A NULL or empty one is passed over.
void scrim_suggestion_offer(ScrimSuggestion *suggestion, const char *name);

/// Appends `; did you mean "x"? The <plural> are: ...` to the error's message.
void scrim_suggestion_explain(const ScrimSuggestion *suggestion, const char *plural,
                              ScrimError *error);

/// The index of `name` in a list that ends with NULL, or -1.
int scrim_names_find(const char *const *names, const char *name);

#endif
