// scrim.vec3: three doubles that never change.
#include "types.h"

static const ValueType VEC3;

void scrim_lua_push_vec3(lua_State *lua, ScrimDouble3 vector) {
    *(ScrimDouble3 *)scrim_lua_new_value(lua, &VEC3, sizeof vector) = vector;
}

bool scrim_lua_to_vec3(lua_State *lua, int index, ScrimDouble3 *vector) {
    const ScrimDouble3 *value = luaL_testudata(lua, index, VEC3.key);
    if (value) {
        *vector = *value;
    }
    return value != NULL;
}

ScrimDouble3 scrim_lua_check_vector(lua_State *lua, int index, const char *what) {
    ScrimDouble3 vector;
    if (scrim_lua_to_vec3(lua, index, &vector)) {
        return vector;
    }
    if (!lua_istable(lua, index)) {
        scrim_lua_fail_argument(lua, index, what, "a vector");
    }
    double numbers[3];
    for (int axis = 0; axis < 3; axis++) {
        lua_rawgeti(lua, index, axis + 1);
        if (lua_type(lua, -1) != LUA_TNUMBER || lua_objlen(lua, index) != 3) {
            scrim_lua_fail(lua, "%s must be a vec3 or a list of three numbers", what);
        }
        numbers[axis] = lua_tonumber(lua, -1);
        lua_pop(lua, 1);
    }
    return (ScrimDouble3){numbers[0], numbers[1], numbers[2]};
}

static int give(lua_State *lua, double x, double y, double z) {
    scrim_lua_push_vec3(lua, (ScrimDouble3){x, y, z});
    return 1;
}

static ScrimDouble3 self(lua_State *lua, const char *method) {
    return *(const ScrimDouble3 *)scrim_lua_check_self(lua, &VEC3, method);
}

static double dot(ScrimDouble3 a, ScrimDouble3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static int vec3_new(lua_State *lua) {
    if (lua_gettop(lua) == 1 && !lua_isnumber(lua, 1)) {
        scrim_lua_push_vec3(lua, scrim_lua_check_vector(lua, 1, "scrim.vec3: a lone argument"));
        return 1;
    }
    if (lua_gettop(lua) != 3) {
        scrim_lua_fail(lua, "scrim.vec3 takes 3 numbers (x, y, z), not %d", lua_gettop(lua));
    }
    double x = scrim_lua_check_number(lua, 1, "scrim.vec3: x");
    double y = scrim_lua_check_number(lua, 2, "scrim.vec3: y");
    return give(lua, x, y, scrim_lua_check_number(lua, 3, "scrim.vec3: z"));
}

static int vec3_add(lua_State *lua) {
    ScrimDouble3 a = scrim_lua_check_vector(lua, 1, "what a vec3 is added to");
    ScrimDouble3 b = scrim_lua_check_vector(lua, 2, "what is added to a vec3");
    return give(lua, a.x + b.x, a.y + b.y, a.z + b.z);
}

static int vec3_subtract(lua_State *lua) {
    ScrimDouble3 a = scrim_lua_check_vector(lua, 1, "what a vec3 is subtracted from");
    ScrimDouble3 b = scrim_lua_check_vector(lua, 2, "what is subtracted from a vec3");
    return give(lua, a.x - b.x, a.y - b.y, a.z - b.z);
}

static int vec3_multiply(lua_State *lua) {
    ScrimDouble3 vector;
    bool is_first = scrim_lua_to_vec3(lua, 1, &vector);
    if (!is_first) {
        vector = scrim_lua_check_vector(lua, 2, "one side of *");
    }
    double factor = scrim_lua_check_number(lua, is_first ? 2 : 1, "what a vec3 is multiplied by");
    return give(lua, vector.x * factor, vector.y * factor, vector.z * factor);
}

static int vec3_divide(lua_State *lua) {
    double divisor = scrim_lua_check_number(lua, 2, "a divisor");
    ScrimDouble3 vector = self(lua, "/");
    return give(lua, vector.x / divisor, vector.y / divisor, vector.z / divisor);
}

static int vec3_negate(lua_State *lua) {
    ScrimDouble3 vector = self(lua, "-");
    return give(lua, -vector.x, -vector.y, -vector.z);
}

static int vec3_equal(lua_State *lua) {
    ScrimDouble3 a = self(lua, "=="), b = scrim_lua_check_vector(lua, 2, "each side of ==");
    lua_pushboolean(lua, a.x == b.x && a.y == b.y && a.z == b.z);
    return 1;
}

static int vec3_show(lua_State *lua) {
    return scrim_lua_show_value(lua, &VEC3, 14);
}

static int vec3_length(lua_State *lua) {
    ScrimDouble3 vector = self(lua, "length");
    lua_pushnumber(lua, sqrt(dot(vector, vector)));
    return 1;
}

static int vec3_dot(lua_State *lua) {
    ScrimDouble3 a = self(lua, "dot");
    lua_pushnumber(lua, dot(a, scrim_lua_check_vector(lua, 2, "the argument of :dot")));
    return 1;
}

static int vec3_cross(lua_State *lua) {
    ScrimDouble3 a = self(lua, "cross");
    ScrimDouble3 b = scrim_lua_check_vector(lua, 2, "the argument of :cross");
    return give(lua, a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static int vec3_normalized(lua_State *lua) {
    ScrimDouble3 vector = self(lua, "normalized");
    double length = sqrt(dot(vector, vector));
    return length == 0 ? give(lua, 0, 0, 0)
                       : give(lua, vector.x / length, vector.y / length, vector.z / length);
}

static int vec3_lerp(lua_State *lua) {
    ScrimDouble3 from = self(lua, "lerp");
    ScrimDouble3 to = scrim_lua_check_vector(lua, 2, "the first argument of :lerp");
    double share = scrim_lua_check_number(lua, 3, "the second argument of :lerp");
    scrim_lua_push_vec3(lua, scrim_double3_lerp(from, to, share));
    return 1;
}

static double vec3_field(const void *value, int axis) {
    const ScrimDouble3 *vector = value;
    return axis == 0 ? vector->x : axis == 1 ? vector->y : vector->z;
}

static const luaL_Reg METHODS[] = {
    {"length", vec3_length},         {"dot", vec3_dot},   {"cross", vec3_cross},
    {"normalized", vec3_normalized}, {"lerp", vec3_lerp}, {NULL, NULL},
};

static const luaL_Reg METAMETHODS[] = {
    {"__add", vec3_add},       {"__sub", vec3_subtract},
    {"__mul", vec3_multiply},  {"__div", vec3_divide},
    {"__unm", vec3_negate},    {"__eq", vec3_equal},
    {"__tostring", vec3_show}, {NULL, NULL},
};

static const ValueType VEC3 = {.name = "vec3",
                               .phrase = "a vec3",
                               .key = "scrim.Vec3",
                               .methods = METHODS,
                               .metamethods = METAMETHODS,
                               .axes = "xyz",
                               .field = vec3_field};

void scrim_lua_open_vec3(lua_State *lua) {
    scrim_lua_define_value(lua, &VEC3);
    lua_pushcfunction(lua, vec3_new);
    lua_setfield(lua, -2, "vec3");
}
