// A guarded state's `math`: the same bits on every machine, and a seeded `random`.
#include "internal.h"

static double exact_atan(double slope) {
    return scrim_atan2(slope, 1);
}

/// Exact for a whole power of the base, so that math.floor(math.log(1000, 10)) is 3.
static double logarithm(double value, double base) {
    double exponent = scrim_log(value) / scrim_log(base), whole = floor(exponent + 0.5);
    return isfinite(whole) && scrim_pow(base, whole) == value ? whole : exponent;
}

static double exact_log10(double value) {
    return logarithm(value, 10);
}

static double exact_cosh(double value) {
    double root = scrim_exp(fabs(value) / 2);
    return root * (root / 2) + 0.5 / root / root;
}

static double exact_sinh(double value) {
    if (!(fabs(value) < 1)) {
        double root = scrim_exp(fabs(value) / 2);
        return copysign(root * (root / 2) - 0.5 / root / root, value);
    }
    // The Taylor series, since the two exponentials cancel near zero.
    double sum = 1;
    for (int term = 20; term > 0; term -= 2) {
        sum = 1 + value * value / (term * (term + 1)) * sum;
    }
    return value * sum;
}

static double exact_tanh(double value) {
    return fabs(value) > 20 ? copysign(1, value) : exact_sinh(value) / exact_cosh(value);
}

static const struct {
    const char *name;
    double (*function)(double);
} OF_ONE_NUMBER[] = {
    {"sin", scrim_sin},     {"cos", scrim_cos},   {"tan", scrim_tan},   {"asin", scrim_asin},
    {"acos", scrim_acos},   {"atan", exact_atan}, {"exp", scrim_exp},   {"sinh", exact_sinh},
    {"log10", exact_log10}, {"cosh", exact_cosh}, {"tanh", exact_tanh},
};

static int push_number(lua_State *lua, double number) {
    lua_pushnumber(lua, number);
    return 1;
}

/// Its upvalue is a row of OF_ONE_NUMBER.
static int math_of_one_number(lua_State *lua) {
    lua_Integer row = lua_tointeger(lua, lua_upvalueindex(1));
    return push_number(lua, OF_ONE_NUMBER[row].function(luaL_checknumber(lua, 1)));
}

static int math_atan2(lua_State *lua) {
    double y = luaL_checknumber(lua, 1);
    return push_number(lua, scrim_atan2(y, luaL_checknumber(lua, 2)));
}

static int math_pow(lua_State *lua) {
    double base = luaL_checknumber(lua, 1);
    return push_number(lua, scrim_pow(base, luaL_checknumber(lua, 2)));
}

static int math_log(lua_State *lua) {
    double value = luaL_checknumber(lua, 1);
    return push_number(lua, lua_isnoneornil(lua, 2) ? scrim_log(value)
                                                    : logarithm(value, luaL_checknumber(lua, 2)));
}

static int math_random(lua_State *lua) {
    int count = lua_gettop(lua);
    double share = scrim_random_next(&scrim_lua_state(lua)->random);
    if (count == 0) {
        return push_number(lua, share);
    }
    double low = count > 1 ? luaL_checknumber(lua, 1) : 1;
    double high = luaL_checknumber(lua, count > 1 ? 2 : 1);
    if (!(low <= high) || low != floor(low) || high != floor(high) || isinf(high - low)) {
        scrim_lua_fail(lua,
                       "math.random: the bounds must be whole numbers, the lower first, not %g "
                       "and %g; with no bounds it gives a fraction",
                       low, high);
    }
    return push_number(lua, low + floor(share * (high - low + 1)));
}

static int math_randomseed(lua_State *lua) {
    // Adding zero makes -0 the same seed as 0.
    double seed = luaL_checknumber(lua, 1) + 0.0;
    scrim_lua_state(lua)->random = scrim_hash_bytes(0, &seed, sizeof seed);
    return 0;
}

void scrim_lua_open_exact_math(lua_State *lua) {
    static const luaL_Reg OTHERS[] = {
        {"atan2", math_atan2},
        {"pow", math_pow},
        {"log", math_log},
        {"random", math_random},
        {"randomseed", math_randomseed},
        {NULL, NULL},
    };
    lua_getglobal(lua, "math");
    for (int row = 0; row < SCRIM_COUNT(OF_ONE_NUMBER); row++) {
        lua_pushinteger(lua, row);
        lua_pushcclosure(lua, math_of_one_number, 1);
        lua_setfield(lua, -2, OF_ONE_NUMBER[row].name);
    }
    luaL_setfuncs(lua, OTHERS, 0);
    lua_pop(lua, 1);
}
