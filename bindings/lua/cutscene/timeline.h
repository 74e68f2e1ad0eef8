/// What the `timeline` clip needs of scrim.timeline.
#ifndef SCRIM_LUA_CUTSCENE_TIMELINE_H
#define SCRIM_LUA_CUTSCENE_TIMELINE_H

#include "cutscene.h"

/// As scrim_lua_check_timeline, for the field `timeline` of such a clip.
const ScrimTimeline *scrim_lua_check_inner_timeline(lua_State *lua, int index);

#endif
