/// What the types of a cutscene share: keys, clips, timelines, the stage and its objects.
#ifndef SCRIM_LUA_CUTSCENE_H
#define SCRIM_LUA_CUTSCENE_H

#include "types.h"

#include <scrim/lua/stage.h>

/// About how many instructions a change to a stage is worth. See scrim_lua_charge.
enum { CHANGE_COST = 600 };

// data.c and keys.c

/// Keys are converted and checked once, and a clip then copies them.
typedef struct Keys {
    OwnedArena owned;
    const ScrimData *data;
    int size; ///< How many values it holds in all.
} Keys;

extern const ValueType SCRIM_LUA_KEYS;

/// As scrim_lua_to_data, and counts the values.
const ScrimData *scrim_lua_to_sized_data(lua_State *lua, int index, const char *what, int *size);
/// As scrim_lua_to_data, less the fields in a list that ends with NULL, or that is NULL.
const ScrimData *scrim_lua_to_data_without(lua_State *lua, int index, const char *what,
                                           const char *const *left_out);
void scrim_lua_push_data(lua_State *lua, const ScrimData *data);
void scrim_lua_push_keys(lua_State *lua, const ScrimData *list, int size);

// property.c

/// Pushes the value of the field whose name is at index 2. `owner` is a phrase for errors.
void scrim_lua_push_field(lua_State *lua, const ScrimProperty *table, const void *values,
                          const char *owner);
/// Pushes a clip's fields as they were written, with the present value in place of any keys.
void scrim_lua_push_active_fields(lua_State *lua, const ScrimActiveClip *active);

// clip.c, preset.c and timeline.c

/// The clip at this index, or NULL.
const ScrimClip *scrim_lua_to_clip(lua_State *lua, int index);
/// A clip kind by its name. Raises if there is none.
ScrimClipKind scrim_lua_check_clip_kind(lua_State *lua, int index, const char *what);
/// Replaces the table at this index, or nil, with a copy in which the value on top of the stack is
/// this field. Pops that value.
void scrim_lua_put_field(lua_State *lua, int index, const char *field);
/// Replaces the table at this index, or nil, with a copy whose `preset` is the table that the value
/// on top of the stack names or is. Pops that value.
void scrim_lua_put_preset(lua_State *lua, int index);
/// The timeline at this index, or the one that the file there returns, which then takes its place.
const ScrimTimeline *scrim_lua_check_timeline(lua_State *lua, int index);

// stage.c

extern const ValueType SCRIM_LUA_STAGE;

/// What an object, a bone, a camera and a playback hold. Each shares its stage's environment
/// table, and so keeps the stage alive.
typedef struct Member {
    ScrimLuaStage *home;
    ScrimHandle handle; ///< A playback's number is its `object`.
} Member;

/// Pushes a new member of the stage to which the value at index 1 belongs.
void scrim_lua_push_member(lua_State *lua, const ValueType *type, ScrimLuaStage *home,
                           ScrimHandle handle);
/// Pushes a field of that stage's environment table.
void scrim_lua_push_kept(lua_State *lua, const char *field);
/// Makes an object from the name and the fields at indices 2 and 3, and pushes it.
int scrim_lua_make(lua_State *lua, ScrimLuaStage *home, ScrimObjectKind kind, int wearer);
/// `:set` and `:get`, with their argument at index 2.
int scrim_lua_set(lua_State *lua, Member member);
int scrim_lua_get(lua_State *lua, Member member);

// finding.c

/// How a bone was asked for. An object's has an empty name.
typedef struct BoneName {
    const char *name;
    bool is_mesh;
} BoneName;

/// Pushes the value that stood for this object or bone before a reload, or else a new one.
void scrim_lua_push_finding(lua_State *lua, const ValueType *type, Member member, BoneName bone);
/// Makes the handle of an object or a bone good for its stage, which may have been reloaded.
bool scrim_lua_find_again(Member *object, ScrimError *error);
/// The object or bone of this type at this index, with a good handle; or NULL if it is none.
Member *scrim_lua_to_object(lua_State *lua, int index, const ValueType *type);
/// Its name and kind, even if a reload has left it out.
const char *scrim_lua_object_name(Member *object, ScrimObjectKind *kind);

// object.c

extern const ValueType SCRIM_LUA_PLACED, SCRIM_LUA_OBJECT, SCRIM_LUA_CLOTH;

/// Pushes the one value that stands for this object.
void scrim_lua_push_object(lua_State *lua, ScrimLuaStage *home, ScrimHandle handle);
/// The object that a method was called on, which must exist at the playhead.
Member scrim_lua_check_existing(lua_State *lua, const ValueType *type, const char *method);
/// The __newindex of what changes only through `:set`.
int scrim_lua_advise_set(lua_State *lua);
void scrim_lua_define_objects(lua_State *lua);

// camera.c, playback.c, playhead.c, questions.c and director.c

extern const ValueType SCRIM_LUA_CAMERA, SCRIM_LUA_PLAYBACK;
extern const luaL_Reg SCRIM_LUA_PLAYHEAD_METHODS[], SCRIM_LUA_QUESTION_METHODS[];

/// The stage's `play`.
int scrim_lua_play(lua_State *lua);
/// Adds the methods that wait, which are written in Lua.
void scrim_lua_open_director(lua_State *lua);

#endif
