// Cloth and garments.
#include "cutscene.h"

#include <scrim/cloth/edges.h>

/// Instructions for each point; see scrim_lua_charge.
enum { MEASURE_COST = 100 };
/// For each file, so that a loop of saves is stopped as any other is.
enum { SAVE_COST = 1000000 };

typedef struct Solved {
    Member member;
    const ScrimCloth *cloth;
    const ScrimClothShape *shape;
} Solved;

static Solved solve(lua_State *lua, const char *method) {
    Member member = scrim_lua_check_existing(lua, &SCRIM_LUA_CLOTH, method);
    ScrimError error;
    const ScrimCloth *cloth = scrim_stage_cloth(member.home->stage, member.handle.object, &error);
    if (!cloth) {
        scrim_lua_raise_placed(lua, &error);
    }
    return (Solved){member, cloth,
                    scrim_stage_cloth_shape(member.home->stage, member.handle.object)};
}

/// Gives it counted from 0.
static int check_index(lua_State *lua, int index, const char *what, int count) {
    double number = scrim_lua_check_number(lua, index, what);
    if (!(number >= 1 && number <= count) || number != floor(number)) {
        scrim_lua_fail(lua, "%s must be a whole number from 1 to %d, not %g", what, count, number);
    }
    return (int)number - 1;
}

static int cloth_point(lua_State *lua) {
    Solved solved = solve(lua, "point");
    int strand = check_index(lua, 2, "point: the strand", solved.shape->strand_count);
    int index = check_index(lua, 3, "point: the index", solved.shape->point_counts[strand]);
    scrim_lua_push_vec3(lua, scrim_cloth_point(solved.cloth, strand, index));
    return 1;
}

static int cloth_strands(lua_State *lua) {
    Solved solved = solve(lua, "strands");
    lua_createtable(lua, solved.shape->strand_count, 0);
    for (int strand = 0; strand < solved.shape->strand_count; strand++) {
        int count = solved.shape->point_counts[strand];
        lua_createtable(lua, count, 0);
        for (int index = 0; index < count; index++) {
            scrim_lua_push_vec3(lua, scrim_cloth_point(solved.cloth, strand, index));
            lua_rawseti(lua, -2, index + 1);
        }
        lua_rawseti(lua, -2, strand + 1);
    }
    return 1;
}

static void set_number(lua_State *lua, const char *name, double number) {
    lua_pushnumber(lua, number);
    lua_setfield(lua, -2, name);
}

static int cloth_measure(lua_State *lua) {
    Solved solved = solve(lua, "measure");
    ScrimClothMeasure measure = scrim_cloth_measure(solved.cloth);
    for (int strand = 0; strand < solved.shape->strand_count; strand++) {
        scrim_lua_charge(lua, (int64_t)solved.shape->point_counts[strand] * MEASURE_COST);
    }
    lua_createtable(lua, 0, 4);
    set_number(lua, "stretch", measure.stretch);
    set_number(lua, "link_stretch", measure.link_stretch);
    set_number(lua, "penetration", measure.penetration);
    set_number(lua, "edge_penetration",
               scrim_cloth_edge_penetration(solved.cloth, measure.penetration));
    set_number(lua, "speed", measure.speed);
    set_number(lua, "crossings",
               scrim_stage_cloth_crossings(solved.member.home->stage, solved.member.handle.object));
    set_number(lua, "torn", scrim_cloth_tears(solved.cloth).count);
    return 1;
}

static int cloth_save_pose(lua_State *lua) {
    Member member = scrim_lua_check_existing(lua, &SCRIM_LUA_CLOTH, "save_pose");
    const char *name = scrim_lua_check_text(lua, 2, "save_pose: the path");
    const char *path = scrim_lua_push_path(lua, scrim_lua_caller(lua).file, name);
    ScrimError error;
    scrim_lua_charge(lua, SAVE_COST);
    if (!scrim_stage_save_pose(member.home->stage, member.handle.object, path, &error)) {
        scrim_lua_raise_here(lua, &error);
    }
    return 0;
}

static const luaL_Reg METHODS[] = {{"point", cloth_point},
                                   {"strands", cloth_strands},
                                   {"measure", cloth_measure},
                                   {"save_pose", cloth_save_pose},
                                   {NULL, NULL}};

const ValueType SCRIM_LUA_CLOTH = {.name = "cloth",
                                   .phrase = "a cloth",
                                   .key = "scrim.Cloth",
                                   .methods = METHODS,
                                   .base = &SCRIM_LUA_OBJECT};
