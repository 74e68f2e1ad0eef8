// The camera, which is wherever the shots put it at the playhead.
#include "cutscene.h"

#include <scrim/stage/camera.h>

/// Finding the camera is worth about this many instructions, and more for each second of damping.
enum { CAMERA_COST = 200, DAMPING_COST = 2000 };

#define DEFAULT_ASPECT (16.0 / 9)

typedef struct CameraValues {
    ScrimDouble3 position;
    ScrimQuat rotation;
    ScrimShot shot;
} CameraValues;

static const ScrimProperty SHOT[] = {
    SCRIM_PROPERTY(ScrimShot, look_at, VECTOR, "In the world."),
    SCRIM_PROPERTY(ScrimShot, parent, NAME, "Of the topmost shot."),
    SCRIM_PROPERTY(ScrimShot, lens, NUMBER, "The focal length."),
    SCRIM_PROPERTY(ScrimShot, roll, NUMBER, "Degrees."),
    SCRIM_PROPERTY(ScrimShot, damping, NUMBER, "Seconds."),
    SCRIM_PROPERTY(ScrimShot, aperture, NUMBER, "The f-number."),
    SCRIM_PROPERTY(ScrimShot, focus, NUMBER, "Metres."),
    SCRIM_PROPERTY(ScrimShot, shutter, NUMBER, "Degrees."),
    {0},
};

static const ScrimProperty PROPERTIES[] = {
    SCRIM_PROPERTY(CameraValues, position, VECTOR, "In the world."),
    SCRIM_PROPERTY(CameraValues, rotation, ROTATION, "It looks along its -Z."),
    {.type = SCRIM_PROPERTY_INLINE, .offset = offsetof(CameraValues, shot), .table = SHOT},
    {0},
};

static const ScrimProperty POINT = {
    .name = "point", .type = SCRIM_PROPERTY_POINT, .low = -1e9, .high = 1e9};

static ScrimStage *stage_of(lua_State *lua, const char *method) {
    scrim_lua_charge(lua, CAMERA_COST);
    return ((Member *)scrim_lua_check_self(lua, &SCRIM_LUA_CAMERA, method))->home->stage;
}

static ScrimShot shot_of(lua_State *lua, ScrimStage *stage) {
    ScrimShot shot;
    ScrimError error;
    if (!scrim_stage_camera(stage, &shot, &error)) {
        scrim_lua_raise_here(lua, &error);
    }
    scrim_lua_charge(lua, (int)(shot.damping * DAMPING_COST));
    return shot;
}

static int camera_position(lua_State *lua) {
    scrim_lua_push_vec3(lua, shot_of(lua, stage_of(lua, "position")).camera.position);
    return 1;
}

static int camera_rotation(lua_State *lua) {
    scrim_lua_push_quat(lua, shot_of(lua, stage_of(lua, "rotation")).camera.rotation);
    return 1;
}

static int camera_get(lua_State *lua) {
    ScrimShot shot = shot_of(lua, stage_of(lua, "get"));
    CameraValues values = {shot.camera.position, shot.camera.rotation, shot};
    scrim_lua_push_field(lua, PROPERTIES, &values, "camera");
    return 1;
}

static int camera_exists(lua_State *lua) {
    lua_pushboolean(lua, stage_of(lua, "exists") != NULL);
    return 1;
}

static ScrimDouble3 check_point(lua_State *lua, ScrimStage *stage, int index) {
    const ScrimData *data = scrim_lua_to_data(lua, index, "project");
    ScrimArena scratch = {0};
    ScrimValue value;
    ScrimDouble3 position;
    ScrimError error;
    bool is_well = scrim_property_read(&POINT, data, NULL, &scratch, &value, &error);
    if (is_well) {
        ScrimNamedVector point = {{value.numbers[0], value.numbers[1], value.numbers[2]},
                                  value.text};
        is_well = scrim_stage_point(stage, point, &position, &error);
    } else {
        scrim_error_prefix(&error, "project: the point ");
    }
    scrim_arena_free(&scratch);
    if (!is_well) {
        scrim_lua_raise_here(lua, &error);
    }
    return position;
}

static int camera_project(lua_State *lua) {
    ScrimStage *stage = stage_of(lua, "project");
    double aspect = lua_isnoneornil(lua, 3) ? DEFAULT_ASPECT
                                            : scrim_lua_check_number(lua, 3, "project: the aspect");
    if (!(aspect >= 1e-4 && aspect <= 1e4)) {
        scrim_lua_fail(lua, "project: the aspect is a picture's width over its height, not %g",
                       aspect);
    }
    ScrimDouble3 point = check_point(lua, stage, 2);
    ScrimCamera camera = shot_of(lua, stage).camera;
    ScrimVec3 seen = scrim_camera_project(&camera, (float)aspect, point);
    lua_pushnumber(lua, seen.x);
    lua_pushnumber(lua, seen.y);
    lua_pushnumber(lua, seen.z);
    return 3;
}

static int camera_name(lua_State *lua) {
    lua_pushliteral(lua, "camera");
    return 1;
}

static int camera_equal(lua_State *lua) {
    const Member *a = lua_touserdata(lua, 1), *b = lua_touserdata(lua, 2);
    lua_pushboolean(lua, a->home == b->home);
    return 1;
}

static int advise_shot(lua_State *lua) {
    scrim_lua_fail(lua, "only a shot moves the camera; play a scrim.clip.shot({ ... })");
}

static const luaL_Reg METHODS[] = {
    {"position", camera_position},
    {"rotation", camera_rotation},
    {"get", camera_get},
    {"set", advise_shot},
    {"exists", camera_exists},
    {"project", camera_project},
    {NULL, NULL},
};
static const luaL_Reg METAMETHODS[] = {
    {"__tostring", camera_name}, {"__eq", camera_equal}, {"__newindex", advise_shot}, {NULL, NULL}};
static const luaL_Reg READERS[] = {{"name", camera_name}, {NULL, NULL}};

const ValueType SCRIM_LUA_CAMERA = {.name = "camera",
                                    .phrase = "the camera",
                                    .key = "scrim.Camera",
                                    .methods = METHODS,
                                    .metamethods = METAMETHODS,
                                    .readers = READERS};
