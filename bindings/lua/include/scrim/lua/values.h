/// The Lua types that are plain values: vec3, quat and image.
#ifndef SCRIM_LUA_VALUES_H
#define SCRIM_LUA_VALUES_H

#include <scrim/frame.h>
#include <scrim/lua/state.h>

void scrim_lua_push_vec3(lua_State *lua, ScrimDouble3 vector);
/// False unless the value is a scrim.vec3.
bool scrim_lua_to_vec3(lua_State *lua, int index, ScrimDouble3 *vector);

void scrim_lua_push_quat(lua_State *lua, ScrimQuat rotation);
/// False unless the value is a scrim.quat.
bool scrim_lua_to_quat(lua_State *lua, int index, ScrimQuat *rotation);

/// Pushes an empty image, and gives its picture for the caller to fill. Lua frees it.
ScrimPicture *scrim_lua_push_image(lua_State *lua);

#endif
