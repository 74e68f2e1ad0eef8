// The stage's methods that move its playhead, or read the whole of it there.
#include "cutscene.h"
#include "internal.h"

#include <inttypes.h>
#include <scrim/stage/questions.h>
#include <stdio.h>

/// In instructions; see scrim_lua_charge.
enum { HASH_COST = 10000, ACTIVE_COST = 200 };

static int raise_unless(lua_State *lua, bool is_well, ScrimError *error) {
    if (!is_well) {
        scrim_lua_raise_placed(lua, error);
    }
    return 0;
}

static int go_to(lua_State *lua, ScrimStage *stage, double seconds) {
    if (!(seconds > -0.5 / SCRIM_TICKS_PER_SECOND && seconds <= SCRIM_MAX_SECONDS)) {
        scrim_lua_fail(lua, "the playhead must be from 0 to %g s, not %g", SCRIM_MAX_SECONDS,
                       seconds);
    }
    ScrimError error;
    return raise_unless(lua, scrim_stage_seek(stage, scrim_ticks_from_seconds(seconds), &error),
                        &error);
}

static int stage_seek(lua_State *lua) {
    ScrimStage *stage = scrim_lua_check_stage(lua, "seek")->stage;
    if (lua_type(lua, 2) == LUA_TNUMBER) {
        return go_to(lua, stage, lua_tonumber(lua, 2));
    }
    if (lua_type(lua, 2) != LUA_TSTRING) {
        scrim_lua_fail_argument(lua, 2, "seek: the time", "seconds or a marker's name");
    }
    const char *marker = scrim_lua_check_text(lua, 2, "seek: the marker");
    ScrimError error;
    return raise_unless(lua, scrim_stage_seek_marker(stage, marker, &error), &error);
}

static int stage_step(lua_State *lua) {
    ScrimStage *stage = scrim_lua_check_stage(lua, "step")->stage;
    double ticks = lua_isnoneornil(lua, 2) ? 1 : scrim_lua_check_number(lua, 2, "step: the ticks");
    if (scrim_stage_tick(stage) + ticks <= -0.5) {
        scrim_lua_fail(lua, "step: the playhead is on tick %d, and cannot go %g back",
                       scrim_stage_tick(stage), -ticks);
    }
    return go_to(lua, stage, (scrim_stage_tick(stage) + ticks) / SCRIM_TICKS_PER_SECOND);
}

static int stage_duration(lua_State *lua) {
    ScrimStage *stage = scrim_lua_check_stage(lua, "duration")->stage;
    int ticks = 0;
    ScrimError error;
    raise_unless(lua, scrim_stage_duration(stage, &ticks, &error), &error);
    if (ticks == SCRIM_NEVER) {
        lua_pushnil(lua);
    } else {
        lua_pushnumber(lua, scrim_seconds_from_ticks(ticks));
    }
    return 1;
}

static int stage_skip(lua_State *lua) {
    ScrimStage *stage = scrim_lua_check_stage(lua, "skip")->stage;
    ScrimError error;
    return raise_unless(lua, scrim_stage_skip(stage, &error), &error);
}

static int stage_time(lua_State *lua) {
    int tick = scrim_stage_tick(scrim_lua_check_stage(lua, "time")->stage);
    lua_pushnumber(lua, scrim_seconds_from_ticks(tick));
    return 1;
}

static int stage_hash(lua_State *lua) {
    ScrimStage *stage = scrim_lua_check_stage(lua, "hash")->stage;
    uint64_t digest = 0;
    ScrimError error;
    scrim_lua_charge(lua, HASH_COST);
    raise_unless(lua, scrim_stage_hash(stage, &digest, &error), &error);
    char digits[17];
    snprintf(digits, sizeof digits, "%016" PRIx64, digest);
    lua_pushstring(lua, digits);
    return 1;
}

static int stage_events(lua_State *lua) {
    const ScrimStage *stage = scrim_lua_check_stage(lua, "events")->stage;
    int count = scrim_stage_event_count(stage);
    lua_createtable(lua, count, 0);
    for (int index = 0; index < count; index++) {
        ScrimEvent event = scrim_stage_event(stage, index);
        lua_createtable(lua, 0, 3);
        lua_pushnumber(lua, scrim_seconds_from_ticks(event.tick));
        lua_setfield(lua, -2, "time");
        lua_pushstring(lua, event.name);
        lua_setfield(lua, -2, "name");
        scrim_lua_push_data(lua, event.data);
        lua_setfield(lua, -2, "data");
        lua_rawseti(lua, -2, index + 1);
    }
    return 1;
}

static void push_active(lua_State *lua, const ScrimActiveClip *active) {
    ScrimSource source = active->clip->source;
    scrim_lua_push_active_fields(lua, active);
    lua_pushstring(lua, active->clip->kind->name);
    lua_setfield(lua, -2, "kind");
    lua_pushnumber(lua, scrim_seconds_from_ticks(active->start));
    lua_setfield(lua, -2, "start");
    lua_pushnumber(lua, active->weight);
    lua_setfield(lua, -2, "strength");
    lua_pushfstring(lua, "%s:%d", source.file ? source.file : "?", source.line);
    lua_setfield(lua, -2, "source");
}

static int stage_active(lua_State *lua) {
    const ScrimStage *stage = scrim_lua_check_stage(lua, "active")->stage;
    const ScrimKind *kind =
        lua_isnoneornil(lua, 2)
            ? NULL
            : SCRIM_CLIP_KINDS[scrim_lua_check_clip_kind(lua, 2, "active: the kind")];
    // The state owns the list, so that an error on the way leaks nothing.
    ScrimActiveClips *clips = &scrim_lua_state(lua)->active;
    ScrimError error;
    clips->count = 0;
    scrim_lua_charge(lua, ACTIVE_COST);
    raise_unless(lua, scrim_stage_active(stage, clips, &error), &error);
    lua_newtable(lua);
    for (int index = 0, count = 0; index < clips->count; index++) {
        if (!kind || clips->items[index].clip->kind == kind) {
            push_active(lua, &clips->items[index]);
            lua_rawseti(lua, -2, ++count);
        }
    }
    return 1;
}

const luaL_Reg SCRIM_LUA_PLAYHEAD_METHODS[] = {
    {"seek", stage_seek},     {"step", stage_step},     {"duration", stage_duration},
    {"skip", stage_skip},     {"time", stage_time},     {"hash", stage_hash},
    {"events", stage_events}, {"active", stage_active}, {NULL, NULL},
};
