// Rays, sweeps and overlaps, on a stage or in a world; and what a collider can be asked.
#include "collision.h"
#include "internal.h"

enum { QUERY_COST = 200, USUAL_HITS = 32 };

typedef enum Want { WANT_NEAREST, WANT_ANY, WANT_ALL } Want;

typedef union Ignored {
    ScrimHandle handle; ///< On a stage.
    uint64_t tag;       ///< In a world.
} Ignored;

/// The stage or the world at index 1, and the query at index 2.
typedef struct Asking {
    ScrimLuaStage *home; ///< One of these two is NULL.
    World *world;
    const ScrimWorld *core;
    ScrimQueryKind kind;
    ScrimQuery query;
    const Ignored *ignored;
    int ignored_count;
} Asking;

static bool descends(const Asking *asking, uint64_t tag, Ignored ancestor) {
    if (asking->home) {
        return scrim_stage_descends(asking->home->stage, (int)tag, ancestor.handle);
    }
    while (tag && tag != ancestor.tag) {
        tag = scrim_authored_world_parent(asking->world->authored, tag);
    }
    return tag != 0;
}

static bool skips(void *context, uint64_t tag) {
    const Asking *asking = context;
    for (int index = 0; index < asking->ignored_count; index++) {
        if (descends(asking, tag, asking->ignored[index])) {
            return true;
        }
    }
    return false;
}

/// The object or the bone on top of the stack, or the one that it names.
static ScrimHandle check_handle(lua_State *lua, const ScrimLuaStage *home, const char *what) {
    const Member *member = scrim_lua_to_object(lua, -1, &SCRIM_LUA_PLACED);
    if (member && member->home == home) {
        return member->handle;
    }
    if (lua_type(lua, -1) != LUA_TSTRING) {
        scrim_lua_fail_argument(lua, lua_gettop(lua), what,
                                "an object or a bone of this stage, or its name");
    }
    ScrimHandle handle;
    ScrimError error;
    if (!scrim_stage_find_handle(home->stage, scrim_lua_check_text(lua, -1, what), &handle,
                                 &error)) {
        scrim_error_prefix(&error, "%s: ", what);
        scrim_lua_raise_here(lua, &error);
    }
    return handle;
}

/// Leaves their list on the stack.
static void read_ignored(lua_State *lua, Asking *asking, const char *method) {
    lua_getfield(lua, 2, "ignore");
    if (lua_isnil(lua, -1)) {
        return;
    }
    int list = lua_gettop(lua), count = 0;
    if (!lua_istable(lua, list)) {
        scrim_lua_fail_argument(lua, list, lua_pushfstring(lua, "%s: ignore", method),
                                "a list, such as { mira }");
    }
    for (lua_pushnil(lua); lua_next(lua, list); lua_pop(lua, 1)) {
        count++;
    }
    const char *what = lua_pushfstring(lua, "%s: each item of ignore", method);
    Ignored *ignored = lua_newuserdata(lua, (size_t)count * sizeof *ignored);
    for (int index = 0; index < count; index++) {
        lua_rawgeti(lua, list, index + 1);
        ignored[index] =
            asking->home ? (Ignored){.handle = check_handle(lua, asking->home, what)}
                         : (Ignored){.tag = scrim_lua_check_collider(lua, asking->world, -1, what)};
        lua_pop(lua, 1);
    }
    asking->ignored = ignored;
    asking->ignored_count = count;
}

static void read_query(lua_State *lua, Asking *asking, const char *method) {
    static const char *const OWN_FIELDS[] = {"ignore", NULL};
    ScrimError error;
    asking->world = scrim_lua_to_value(lua, 1, &SCRIM_LUA_WORLD);
    asking->home = scrim_lua_to_value(lua, 1, &SCRIM_LUA_STAGE);
    if (!asking->world && !asking->home) {
        scrim_lua_fail(lua, "%s is a method of a stage or a world; call it with a colon", method);
    }
    if (!lua_istable(lua, 2)) {
        scrim_lua_fail_argument(lua, 2, lua_pushfstring(lua, "the argument of :%s", method),
                                "a table of its fields");
    }
    read_ignored(lua, asking, method);
    ScrimQueryScope scope = {.file = scrim_lua_caller(lua).file};
    if (asking->home) {
        scope.world = scrim_stage_world(asking->home->stage, &error);
        scope.assets = scrim_stage_assets(asking->home->stage);
    } else {
        scope.world = scrim_authored_world_core(asking->world->authored);
        scope.assets = scrim_authored_world_assets(asking->world->authored);
    }
    if (!scope.world) {
        scrim_lua_raise_placed(lua, &error);
    }
    const ScrimData *fields = scrim_lua_to_data_without(lua, 2, method, OWN_FIELDS);
    if (!scrim_query_read(asking->kind, fields, scope, &scrim_lua_state(lua)->data, &asking->query,
                          &error)) {
        scrim_error_prefix(&error, "%s: ", method);
        scrim_lua_raise_here(lua, &error);
    }
    asking->core = scope.world;
    asking->query.filter.skips = skips;
    asking->query.filter.context = asking;
    scrim_lua_charge(lua, QUERY_COST);
}

/// Gives how many there are.
static int find_hits(const Asking *asking, Want want, ScrimHit *hits, int capacity) {
    const ScrimWorld *world = asking->core;
    const ScrimSweep *sweep = &asking->query.sweep;
    const ScrimFilter *filter = &asking->query.filter;
    ScrimRay ray = {sweep->solid.position, sweep->direction, sweep->distance};
    if (asking->kind == SCRIM_QUERY_OVERLAP) {
        return scrim_world_overlap(world, &sweep->solid, filter, hits, capacity);
    }
    if (asking->kind == SCRIM_QUERY_SWEEP) {
        return want == WANT_NEAREST ? scrim_world_sweep(world, sweep, filter, hits)
               : want == WANT_ANY   ? scrim_world_sweep_any(world, sweep, filter)
                                    : scrim_world_sweep_all(world, sweep, filter, hits, capacity);
    }
    return want == WANT_NEAREST ? scrim_world_raycast(world, &ray, filter, hits)
           : want == WANT_ANY   ? scrim_world_raycast_any(world, &ray, filter)
                                : scrim_world_raycast_all(world, &ray, filter, hits, capacity);
}

static ScrimDouble3 widened(ScrimVec3 vector) {
    return (ScrimDouble3){vector.x, vector.y, vector.z};
}

/// For an overlap, only its collider.
static void push_hit(lua_State *lua, const Asking *asking, const ScrimHit *hit) {
    if (asking->home) {
        scrim_lua_push_object(lua, asking->home, (ScrimHandle){(int)hit->tag, -1});
    } else {
        scrim_lua_push_by_tag(lua, "colliders", hit->tag);
    }
    if (asking->kind == SCRIM_QUERY_OVERLAP) {
        return;
    }
    lua_createtable(lua, 0, 5);
    lua_insert(lua, -2);
    lua_setfield(lua, -2, "collider");
    scrim_lua_push_vec3(lua, hit->point);
    lua_setfield(lua, -2, "point");
    scrim_lua_push_vec3(lua, widened(hit->normal));
    lua_setfield(lua, -2, "normal");
    lua_pushnumber(lua, hit->distance);
    lua_setfield(lua, -2, "distance");
    if (hit->triangle >= 0) {
        lua_pushinteger(lua, hit->triangle + 1);
        lua_setfield(lua, -2, "triangle");
    }
}

static int ask(lua_State *lua, ScrimQueryKind kind, Want want, const char *method) {
    Asking asking = {.kind = kind};
    read_query(lua, &asking, method);
    ScrimHit usual[USUAL_HITS], *hits = usual;
    int count = find_hits(&asking, want, hits, USUAL_HITS);
    if (want == WANT_ANY) {
        lua_pushboolean(lua, count > 0);
    } else if (want == WANT_NEAREST && count == 0) {
        lua_pushnil(lua);
    } else if (want == WANT_NEAREST) {
        push_hit(lua, &asking, hits);
    } else {
        if (count > USUAL_HITS) {
            hits = lua_newuserdata(lua, (size_t)count * sizeof *hits);
            find_hits(&asking, want, hits, count);
        }
        lua_createtable(lua, count, 0);
        for (int index = 0; index < count; index++) {
            push_hit(lua, &asking, &hits[index]);
            lua_rawseti(lua, -2, index + 1);
        }
    }
    return 1;
}

#define QUERY(name, kind, want)                                                                    \
    static int name(lua_State *lua) {                                                              \
        return ask(lua, SCRIM_QUERY_##kind, WANT_##want, #name);                                   \
    }

QUERY(raycast, RAYCAST, NEAREST)
QUERY(raycast_any, RAYCAST, ANY)
QUERY(raycast_all, RAYCAST, ALL)
QUERY(sweep, SWEEP, NEAREST)
QUERY(sweep_any, SWEEP, ANY)
QUERY(sweep_all, SWEEP, ALL)
QUERY(overlap, OVERLAP, ALL)

const luaL_Reg SCRIM_LUA_QUERY_METHODS[] = {
    {"raycast", raycast},         {"raycast_any", raycast_any},
    {"raycast_all", raycast_all}, {"sweep", sweep},
    {"sweep_any", sweep_any},     {"sweep_all", sweep_all},
    {"overlap", overlap},         {NULL, NULL},
};

/// A collider of a world or of a stage, or a prop that collides.
static ScrimSolid check_solid(lua_State *lua, int index, const char *what) {
    if (scrim_lua_to_value(lua, index, &SCRIM_LUA_WORLD_COLLIDER)) {
        const WorldCollider *collider = scrim_lua_check_existing_collider(lua, index);
        return *scrim_authored_world_solid(collider->world->authored, collider->tag);
    }
    const Member *member = scrim_lua_to_object(lua, index, &SCRIM_LUA_OBJECT);
    if (!member) {
        scrim_lua_fail_argument(lua, index, what, "a collider");
    }
    ScrimSolid solid;
    ScrimError error;
    if (!scrim_stage_check_exists(member->home->stage, member->handle.object, &error) ||
        !scrim_stage_solid(member->home->stage, member->handle.object, &solid, &error)) {
        scrim_lua_raise_here(lua, &error);
    }
    return solid;
}

int scrim_lua_closest_point(lua_State *lua) {
    ScrimSolid solid = check_solid(lua, 1, "closest_point: what is before the colon");
    ScrimDouble3 point = scrim_lua_check_vector(lua, 2, "closest_point: the point");
    if (!(fabs(point.x) + fabs(point.y) + fabs(point.z) <= SCRIM_COLLISION_RANGE)) {
        scrim_lua_fail(lua, "closest_point: the point must be finite, and within %g m",
                       SCRIM_COLLISION_RANGE);
    }
    scrim_lua_charge(lua, QUERY_COST);
    scrim_lua_push_vec3(lua, scrim_solid_closest_point(&solid, point));
    return 1;
}

int scrim_lua_penetration(lua_State *lua) {
    ScrimSolid solid = check_solid(lua, 1, "penetration: what is before the colon");
    ScrimSolid other = check_solid(lua, 2, "penetration: the other");
    ScrimPenetration penetration;
    scrim_lua_charge(lua, QUERY_COST);
    if (!scrim_solid_penetration(&solid, &other, &penetration)) {
        lua_pushnil(lua);
        return 1;
    }
    lua_pushnumber(lua, penetration.depth);
    scrim_lua_push_vec3(lua, widened(penetration.direction));
    return 2;
}
