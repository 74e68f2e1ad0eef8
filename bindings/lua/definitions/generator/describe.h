/// Describes the property tables: to the Lua language server, and in the reference page.
#ifndef SCRIM_DESCRIBE_H
#define SCRIM_DESCRIBE_H

#include <scrim/stage/colliders.h>

#include <stdio.h>

/// Each is false if memory ran out.
bool write_definitions(FILE *out);
bool write_reference(FILE *out);

/// Runs over a table's rows, with INLINE ones opened.
#define FOR_EACH_ROW(row, table)                                                                   \
    for (int row##_index = 0; ((row) = scrim_properties_at(table, row##_index).property);          \
         row##_index++)

/// How the two outputs name a type of property.
typedef struct TypeNames {
    const char *word;  ///< In the reference page.
    const char *alias; ///< In the definitions, if it is none of Lua's own types.
    const char *lua;
} TypeNames;

/// For each ScrimPropertyType. It is zeroed for those whose rows say what they take.
extern const TypeNames TYPE_NAMES[SCRIM_PROPERTY_INLINE + 1];

/// What is neither an object nor a clip, but takes fields. Ends with NULL.
extern const ScrimKind *const OPTION_KINDS[];

typedef SCRIM_ARRAY(const ScrimProperty *) Rows;

/// Adds one row for each class of GROUP that any kind has, at any depth.
bool find_groups(Rows *groups);
/// The length of the class's name at the start of its `lua_type`.
int group_name_length(const ScrimProperty *group);

/// Each of a list that ends with NULL, between two marks.
void put_words(FILE *out, const char *const *words, const char *mark, const char *separator);

bool has_range(const ScrimProperty *row);
bool has_default(const ScrimProperty *row);
void put_range(FILE *out, const ScrimProperty *row);
void put_default(FILE *out, const ScrimProperty *row);

#endif
