// Objects and bones outlive a reload: each remembers the name by which it was found, and looks for
// that name in the new stage when it is next used.
#include "cutscene.h"

#include <string.h>

/// What the Lua value of an object or a bone holds.
typedef struct Finding {
    Member member;
    int reload_count; ///< Its stage's, when the handle was found.
    ScrimObjectKind kind;
    bool is_mesh; ///< It was asked for as one.
    size_t bone_offset;
    char names[]; ///< The object's; and at `bone_offset` the bone's, which may be empty.
} Finding;

static bool is_bone(ScrimObjectKind kind) {
    return kind == SCRIM_OBJECT_BONE || kind == SCRIM_OBJECT_MESH;
}

static bool look_for(const Finding *finding, ScrimHandle *handle, ScrimError *error) {
    const ScrimStage *stage = finding->member.home->stage;
    *handle = SCRIM_HANDLE_NONE;
    if (!scrim_stage_find_object(stage, finding->names, &handle->object, error) ||
        (is_bone(finding->kind) &&
         !(finding->is_mesh ? scrim_stage_find_mesh : scrim_stage_find_bone)(
             stage, handle->object, finding->names + finding->bone_offset, handle, error))) {
        return false;
    }
    ScrimObjectKind kind = scrim_stage_kind(stage, *handle);
    return kind == finding->kind ||
           SCRIM_FAIL(error, SCRIM_ERROR_NAME, "it is now of the kind \"%s\"; find it again",
                      SCRIM_OBJECT_KINDS[kind].name);
}

bool scrim_lua_find_again(Member *object, ScrimError *error) {
    Finding *finding = (Finding *)object;
    ScrimHandle handle;
    if (finding->reload_count == object->home->reload_count) {
        return true;
    }
    if (!look_for(finding, &handle, error)) {
        scrim_error_prefix(error, "the %s \"%s%s%s\" was found before a reload, and ",
                           SCRIM_OBJECT_KINDS[finding->kind].name, finding->names,
                           is_bone(finding->kind) ? "/" : "",
                           finding->names + finding->bone_offset);
        return false;
    }
    object->handle = handle;
    finding->reload_count = object->home->reload_count;
    return true;
}

Member *scrim_lua_to_object(lua_State *lua, int index, const ValueType *type) {
    Member *object = scrim_lua_to_value(lua, index, type);
    ScrimError error;
    if (object && !scrim_lua_find_again(object, &error)) {
        scrim_lua_raise_here(lua, &error);
    }
    return object;
}

const char *scrim_lua_object_name(Member *object, ScrimObjectKind *kind) {
    const Finding *finding = (const Finding *)object;
    ScrimError error;
    *kind = finding->kind;
    return scrim_lua_find_again(object, &error)
               ? scrim_stage_name(object->home->stage, object->handle)
               : finding->names + (is_bone(finding->kind) ? finding->bone_offset : 0);
}

static void push_new(lua_State *lua, const ValueType *type, Member member, BoneName bone) {
    const ScrimStage *stage = member.home->stage;
    const char *name = scrim_stage_name(stage, (ScrimHandle){member.handle.object, -1});
    size_t name_size = strlen(name) + 1, bone_size = strlen(bone.name) + 1;
    Finding *finding = scrim_lua_new_value(lua, type, sizeof *finding + name_size + bone_size);
    *finding = (Finding){member, member.home->reload_count, scrim_stage_kind(stage, member.handle),
                         bone.is_mesh, name_size};
    memcpy(finding->names, name, name_size);
    memcpy(finding->names + name_size, bone.name, bone_size);
    lua_getfenv(lua, 1);
    lua_setfenv(lua, -2);
}

static bool stands_for(lua_State *lua, int index, ScrimHandle handle) {
    Member *object = lua_touserdata(lua, index);
    ScrimError error;
    return object && scrim_lua_find_again(object, &error) &&
           object->handle.object == handle.object && object->handle.bone == handle.bone;
}

void scrim_lua_push_finding(lua_State *lua, const ValueType *type, Member member, BoneName bone) {
    scrim_lua_push_kept(lua, "findings");
    lua_pushfstring(lua, "%s//%d%s",
                    scrim_stage_name(member.home->stage, (ScrimHandle){member.handle.object, -1}),
                    (int)bone.is_mesh, bone.name);
    lua_pushvalue(lua, -1);
    lua_rawget(lua, -3);
    if (!stands_for(lua, -1, member.handle)) {
        lua_pop(lua, 1);
        push_new(lua, type, member, bone);
    }
    lua_insert(lua, -3);
    lua_pushvalue(lua, -3);
    lua_rawset(lua, -3);
    lua_pop(lua, 1);
}

void scrim_lua_replace_stage(lua_State *lua, ScrimStage *stage) {
    ScrimLuaStage *home = lua_touserdata(lua, 1);
    home->stage = stage;
    home->reload_count++;
    lua_getfenv(lua, 1);
    lua_newtable(lua);
    lua_setfield(lua, -2, "members");
    lua_pop(lua, 1);
}
