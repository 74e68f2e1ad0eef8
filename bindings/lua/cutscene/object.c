// Objects and bones.
#include "collision/collision.h"

#include <string.h>

/// In instructions; see scrim_lua_charge.
enum { BOUNDS_COST = 1000, VERTEX_COST = 20, PLACE_COST = 50 };

static const ValueType BONE, MESH, COLLIDER, MODEL, PROP, ACTOR;

static const ValueType *type_of(ScrimObjectKind kind) {
    switch (kind) {
    case SCRIM_OBJECT_BONE:
        return &BONE;
    case SCRIM_OBJECT_MESH:
        return &MESH;
    case SCRIM_OBJECT_COLLIDER:
        return &COLLIDER;
    case SCRIM_OBJECT_PROP:
        return &PROP;
    case SCRIM_OBJECT_ACTOR:
        return &ACTOR;
    case SCRIM_OBJECT_CLOTH:
    case SCRIM_OBJECT_GARMENT:
    case SCRIM_OBJECT_CHAINS:
        return &SCRIM_LUA_CLOTH;
    default:
        return &SCRIM_LUA_OBJECT;
    }
}

static void push_placed(lua_State *lua, ScrimLuaStage *home, ScrimHandle handle, BoneName bone) {
    ScrimObjectKind kind = scrim_stage_kind(home->stage, handle);
    if (kind == SCRIM_OBJECT_STAGE) {
        scrim_lua_push_kept(lua, "stage");
        return;
    }
    lua_Number key = handle.object + ldexp(handle.bone + 1, 24);
    scrim_lua_push_kept(lua, "members");
    lua_pushnumber(lua, key);
    lua_rawget(lua, -2);
    if (lua_isnil(lua, -1)) {
        lua_pop(lua, 1);
        scrim_lua_push_finding(lua, type_of(kind), (Member){home, handle}, bone);
        lua_pushnumber(lua, key);
        lua_pushvalue(lua, -2);
        lua_rawset(lua, -4);
    }
    lua_remove(lua, -2);
}

void scrim_lua_push_object(lua_State *lua, ScrimLuaStage *home, ScrimHandle handle) {
    push_placed(lua, home, handle, (BoneName){.name = ""});
}

Member scrim_lua_check_existing(lua_State *lua, const ValueType *type, const char *method) {
    Member *member = scrim_lua_check_self(lua, type, method);
    ScrimError error;
    if (!scrim_lua_find_again(member, &error) ||
        !scrim_stage_check_exists(member->home->stage, member->handle.object, &error)) {
        scrim_lua_raise_here(lua, &error);
    }
    return *member;
}

static ScrimPlace place_of(lua_State *lua, const char *method) {
    Member member = scrim_lua_check_existing(lua, &SCRIM_LUA_PLACED, method);
    scrim_lua_charge(lua, PLACE_COST);
    return scrim_stage_place(member.home->stage, member.handle);
}

static int placed_position(lua_State *lua) {
    scrim_lua_push_vec3(lua, place_of(lua, "position").origin);
    return 1;
}

static int placed_rotation(lua_State *lua) {
    scrim_lua_push_quat(lua, scrim_basis_rotation(place_of(lua, "rotation").basis));
    return 1;
}

static int placed_get(lua_State *lua) {
    return scrim_lua_get(lua, scrim_lua_check_existing(lua, &SCRIM_LUA_PLACED, "get"));
}

static int placed_set(lua_State *lua) {
    return scrim_lua_set(lua, scrim_lua_check_existing(lua, &SCRIM_LUA_PLACED, "set"));
}

static int placed_exists(lua_State *lua) {
    Member *member = scrim_lua_check_self(lua, &SCRIM_LUA_PLACED, "exists");
    ScrimError error;
    lua_pushboolean(lua, scrim_lua_find_again(member, &error) &&
                             scrim_stage_exists(member->home->stage, member->handle.object));
    return 1;
}

static int placed_name(lua_State *lua) {
    ScrimObjectKind kind;
    lua_pushstring(lua, scrim_lua_object_name(lua_touserdata(lua, 1), &kind));
    return 1;
}

static int placed_show(lua_State *lua) {
    ScrimObjectKind kind;
    const char *name = scrim_lua_object_name(lua_touserdata(lua, 1), &kind);
    lua_pushfstring(lua, "%s \"%s\"", SCRIM_OBJECT_KINDS[kind].name, name);
    return 1;
}

int scrim_lua_advise_set(lua_State *lua) {
    scrim_lua_fail(lua, "%s holds no fields of yours, and changes through :set({ name = value })",
                   scrim_lua_describe(lua, 1));
}

static int object_remove(lua_State *lua) {
    const Member *member = scrim_lua_check_self(lua, &SCRIM_LUA_OBJECT, "remove");
    ScrimError error;
    if (!scrim_stage_remove(member->home->stage, member->handle.object, scrim_lua_caller(lua),
                            &error)) {
        scrim_lua_raise(lua, &error);
    }
    return 0;
}

static int model_bone(lua_State *lua) {
    Member member = scrim_lua_check_existing(lua, &MODEL, "bone");
    const char *name = scrim_lua_check_text(lua, 2, "bone: the name");
    ScrimHandle bone;
    ScrimError error;
    scrim_lua_charge(lua, PLACE_COST);
    if (!scrim_stage_find_bone(member.home->stage, member.handle.object, name, &bone, &error)) {
        scrim_lua_raise_here(lua, &error);
    }
    push_placed(lua, member.home, bone, (BoneName){name, false});
    return 1;
}

static int model_mesh(lua_State *lua) {
    Member member = scrim_lua_check_existing(lua, &MODEL, "mesh");
    const char *name = scrim_lua_check_text(lua, 2, "mesh: the name");
    ScrimHandle mesh;
    ScrimError error;
    scrim_lua_charge(lua, PLACE_COST);
    if (!scrim_stage_find_mesh(member.home->stage, member.handle.object, name, &mesh, &error)) {
        scrim_lua_raise_here(lua, &error);
    }
    push_placed(lua, member.home, mesh, (BoneName){name, true});
    return 1;
}

static int model_bounds(lua_State *lua) {
    Member member = scrim_lua_check_existing(lua, &MODEL, "bounds");
    ScrimDouble3 low, high;
    scrim_lua_charge(lua,
                     BOUNDS_COST + VERTEX_COST * scrim_stage_vertex_count(member.home->stage,
                                                                          member.handle.object));
    if (!scrim_stage_bounds(member.home->stage, member.handle.object, &low, &high)) {
        lua_pushnil(lua);
        return 1;
    }
    scrim_lua_push_vec3(lua, low);
    scrim_lua_push_vec3(lua, high);
    return 2;
}

static int actor_wear(lua_State *lua) {
    Member member = scrim_lua_check_existing(lua, &ACTOR, "wear");
    return scrim_lua_make(lua, member.home, SCRIM_OBJECT_GARMENT, member.handle.object);
}

static int actor_cloth(lua_State *lua) {
    Member member = scrim_lua_check_existing(lua, &ACTOR, "cloth");
    return scrim_lua_make(lua, member.home, SCRIM_OBJECT_CHAINS, member.handle.object);
}

static int actor_parts(lua_State *lua) {
    Member member = scrim_lua_check_existing(lua, &ACTOR, "parts");
    int actor = member.handle.object, count = 0;
    lua_newtable(lua);
    for (int part = actor; (part = scrim_stage_next_part(member.home->stage, actor, part)) >= 0;) {
        scrim_lua_push_object(lua, member.home, (ScrimHandle){part, -1});
        lua_rawseti(lua, -2, ++count);
    }
    return 1;
}

static int actor_part(lua_State *lua) {
    Member member = scrim_lua_check_existing(lua, &ACTOR, "part");
    const ScrimStage *stage = member.home->stage;
    const char *owner = scrim_stage_name(stage, member.handle);
    ScrimSuggestion suggestion = {.wanted = scrim_lua_check_text(lua, 2, "part: the name")};
    int actor = member.handle.object;
    for (int part = actor; (part = scrim_stage_next_part(stage, actor, part)) >= 0;) {
        const char *name = scrim_stage_name(stage, (ScrimHandle){part, -1}) + strlen(owner) + 1;
        if (strcmp(name, suggestion.wanted) == 0) {
            scrim_lua_push_object(lua, member.home, (ScrimHandle){part, -1});
            return 1;
        }
        scrim_suggestion_offer(&suggestion, name);
    }
    ScrimError error;
    scrim_error_set(&error, SCRIM_ERROR_NAME, "\"%s\" has no cloth part \"%s\" at %g s", owner,
                    suggestion.wanted, scrim_seconds_from_ticks(scrim_stage_tick(stage)));
    scrim_suggestion_explain(&suggestion, "parts", &error);
    scrim_lua_raise_here(lua, &error);
}

static const luaL_Reg PLACED_METHODS[] = {
    {"position", placed_position}, {"rotation", placed_rotation}, {"get", placed_get},
    {"set", placed_set},           {"exists", placed_exists},     {NULL, NULL},
};
static const luaL_Reg PLACED_METAMETHODS[] = {
    {"__tostring", placed_show}, {"__newindex", scrim_lua_advise_set}, {NULL, NULL}};
static const luaL_Reg PLACED_READERS[] = {{"name", placed_name}, {NULL, NULL}};
static const luaL_Reg OBJECT_METHODS[] = {{"remove", object_remove}, {NULL, NULL}};
static const luaL_Reg MODEL_METHODS[] = {
    {"bone", model_bone}, {"mesh", model_mesh}, {"bounds", model_bounds}, {NULL, NULL}};
static const luaL_Reg COLLIDER_METHODS[] = {{"closest_point", scrim_lua_closest_point},
                                            {"penetration", scrim_lua_penetration},
                                            {NULL, NULL}};
static const luaL_Reg ACTOR_METHODS[] = {{"wear", actor_wear},
                                         {"cloth", actor_cloth},
                                         {"part", actor_part},
                                         {"parts", actor_parts},
                                         {NULL, NULL}};

const ValueType SCRIM_LUA_PLACED = {.phrase = "an object",
                                    .methods = PLACED_METHODS,
                                    .metamethods = PLACED_METAMETHODS,
                                    .readers = PLACED_READERS};
const ValueType SCRIM_LUA_OBJECT = {.name = "object",
                                    .phrase = "an object",
                                    .key = "scrim.Object",
                                    .methods = OBJECT_METHODS,
                                    .base = &SCRIM_LUA_PLACED};
static const ValueType BONE = {
    .name = "bone", .phrase = "a bone", .key = "scrim.Bone", .base = &SCRIM_LUA_PLACED};
static const ValueType MESH = {
    .name = "mesh", .phrase = "a mesh", .key = "scrim.Mesh", .base = &BONE};
static const ValueType COLLIDER = {.name = "collider",
                                   .phrase = "a collider",
                                   .key = "scrim.Collider",
                                   .methods = COLLIDER_METHODS,
                                   .base = &SCRIM_LUA_OBJECT};
static const ValueType MODEL = {
    .phrase = "an actor or a prop", .methods = MODEL_METHODS, .base = &SCRIM_LUA_OBJECT};
static const ValueType PROP = {.name = "prop",
                               .phrase = "a prop",
                               .key = "scrim.Prop",
                               .methods = COLLIDER_METHODS,
                               .base = &MODEL};
static const ValueType ACTOR = {.name = "actor",
                                .phrase = "an actor",
                                .key = "scrim.Actor",
                                .methods = ACTOR_METHODS,
                                .base = &MODEL};

void scrim_lua_define_objects(lua_State *lua) {
    const ValueType *const types[] = {&SCRIM_LUA_OBJECT, &BONE, &MESH, &COLLIDER, &PROP, &ACTOR,
                                      &SCRIM_LUA_CLOTH};
    for (int index = 0; index < SCRIM_COUNT(types); index++) {
        scrim_lua_define_value(lua, types[index]);
    }
}
