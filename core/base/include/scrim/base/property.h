/// Property tables. Each kind of object and clip has one, whose rows describe the members of a
/// struct. Checking, error messages, keys, blending, the reference page and the editor's
/// definitions all come from the rows, so a new property is one row and the code that reads it.
#ifndef SCRIM_BASE_PROPERTY_H
#define SCRIM_BASE_PROPERTY_H

#include <scrim/base/data.h>
#include <scrim/base/names.h>
#include <scrim/base/rotation.h>

/// Each comment gives the C type of the member.
typedef enum ScrimPropertyType {
    SCRIM_PROPERTY_END,       ///< The zeroed row that ends a table.
    SCRIM_PROPERTY_BOOLEAN,   ///< bool
    SCRIM_PROPERTY_CHOICE,    ///< int: an index among `choices`, or -1
    SCRIM_PROPERTY_INTEGER,   ///< int
    SCRIM_PROPERTY_NUMBER,    ///< double
    SCRIM_PROPERTY_TAPER,     ///< ScrimPair: at the root and at the tip
    SCRIM_PROPERTY_FADE,      ///< ScrimPair: seconds in and out
    SCRIM_PROPERTY_VECTOR,    ///< ScrimDouble3
    SCRIM_PROPERTY_DIRECTION, ///< ScrimDouble3, written as anything but zero
    SCRIM_PROPERTY_SCALE,     ///< ScrimDouble3, which may be written as one number
    SCRIM_PROPERTY_BLUSH,     ///< ScrimDouble3: the cheeks, the ears and the nose
    SCRIM_PROPERTY_COLOR,     ///< ScrimDouble3, linear
    SCRIM_PROPERTY_ROTATION,  ///< ScrimQuat
    SCRIM_PROPERTY_NAME,      ///< const char *
    SCRIM_PROPERTY_TEXT,      ///< The same, for people to read.
    SCRIM_PROPERTY_PATH,      ///< const char *, made relative to the working folder
    SCRIM_PROPERTY_MOMENT,    ///< ScrimNamedNumber: seconds, maybe from a marker
    SCRIM_PROPERTY_INDEX,     ///< ScrimNamedNumber: a name, or else an index from 1
    SCRIM_PROPERTY_POINT,     ///< ScrimNamedVector: a position, maybe in an object's space
    SCRIM_PROPERTY_DISTANCE,  ///< ScrimDistance: metres, or a point to measure them to
    SCRIM_PROPERTY_SKY,       ///< ScrimNamedVector: a colour, or white and the path of a panorama
    SCRIM_PROPERTY_DATA,      ///< const ScrimData *, which its user checks
    SCRIM_PROPERTY_GROUP,     ///< The struct of `table`, written as a table of its own
    SCRIM_PROPERTY_INLINE,    ///< The struct of `table`, whose rows count as this table's
} ScrimPropertyType;

typedef struct ScrimPair {
    double first, second;
} ScrimPair;

typedef struct ScrimNamedNumber {
    double number;
    const char *name;
} ScrimNamedNumber;

typedef struct ScrimNamedVector {
    ScrimDouble3 vector;
    const char *name;
} ScrimNamedVector;

typedef struct ScrimDistance {
    ScrimDouble3 vector;
    double metres; ///< 0 if it is a point.
    const char *name;
} ScrimDistance;

enum { SCRIM_PATH_MIX_PARTS = 4 };

/// The member of a PATH that cross-fades. What its shares lack of 1 goes to no file.
typedef struct ScrimPathMix {
    const char *path; ///< The last that was laid on it.
    struct {
        const char *path;
        double share;
    } parts[SCRIM_PATH_MIX_PARTS];
} ScrimPathMix;

typedef struct ScrimProperty {
    const char *name, *documentation, *unit;
    size_t offset;
    double low, high;  ///< The range of each number.
    double initial[3]; ///< The default. A rotation's is none, and text's is NULL.
    /// What applies when it is not given, in words, if that is no constant. It then starts unset:
    /// its numbers are NaN, and a choice or an integer is -1.
    const char *unset;
    ptrdiff_t leader; ///< While unset, it has the value of the member this many bytes away.
    ScrimPropertyType type;
    bool required;
    bool fixed;       ///< It takes no keys, and cannot be changed once its owner is made.
    bool cross_fades; ///< A PATH whose member is a ScrimPathMix.
    /// A GROUP may be written as the value of its first row alone, or of its row `enabled`.
    bool has_shorthand;
    /// Above 0, a GROUP is written as a list of up to this many tables. Its member is an array of
    /// that many structs, each of `item_size`, and then an int that counts them.
    int most_items;
    size_t item_size;
    const char *const *choices; ///< Of a CHOICE; or words that a SKY takes as it would a path.
    const struct ScrimProperty *table;
    /// For editors: the type of DATA, or the class of a GROUP and any other types, as
    /// "Class|other".
    const char *lua_type;
} ScrimProperty;

/// A row for `member` of `Struct`. The documentation comes first among the last arguments.
#define SCRIM_PROPERTY(Struct, member, TYPE, ...)                                                  \
    {                                                                                              \
        .name = #member, .type = SCRIM_PROPERTY_##TYPE, .offset = offsetof(Struct, member),        \
        .documentation = __VA_ARGS__                                                               \
    }

/// A row, and where its member lies in the outermost struct.
typedef struct ScrimSlot {
    const ScrimProperty *property;
    size_t offset;
} ScrimSlot;

/// The value of any property but a group.
typedef struct ScrimValue {
    double numbers[4];
    union {
        const char *text;
        const ScrimData *data;
    };
    bool is_euler; ///< A rotation is three angles in degrees, and not yet a quaternion.
} ScrimValue;

/// The row at this index, with INLINE rows opened. Past the last, its property is NULL.
ScrimSlot scrim_properties_at(const ScrimProperty *table, int index);
/// Its property is NULL if the table has no such name.
ScrimSlot scrim_properties_find(const ScrimProperty *table, const char *name);
/// The row that a group with a shorthand stands for.
ScrimSlot scrim_slot_of_shorthand(ScrimSlot group);
void scrim_properties_offer(const ScrimProperty *table, ScrimSuggestion *suggestion);
/// Gives every member its default.
void scrim_properties_reset(const ScrimProperty *table, void *values);

/// How many of a value's numbers it uses.
int scrim_property_width(const ScrimProperty *property);
bool scrim_property_takes_keys(const ScrimProperty *property);
/// What an author may write for it, such as "a number".
const char *scrim_property_form(const ScrimProperty *property);

/// Checks what an author wrote in `file`. The error's message reads on from the property's name.
bool scrim_property_read(const ScrimProperty *property, const ScrimData *data, const char *file,
                         ScrimArena *arena, ScrimValue *value, ScrimError *error);

ScrimValue scrim_slot_load(ScrimSlot slot, const void *values);
/// Moves the member this share of the way to `value`. One that is unset, or that has nothing
/// between two values, takes it at once.
void scrim_slot_blend(ScrimSlot slot, void *values, ScrimValue value, double share);

ScrimQuat scrim_value_rotation(const ScrimValue *value);
ScrimValue scrim_value_from_rotation(ScrimQuat rotation);

#endif
