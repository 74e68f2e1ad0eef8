// scrim.quat: a rotation that never changes.
#include "types.h"

static const ValueType QUAT;

void scrim_lua_push_quat(lua_State *lua, ScrimQuat rotation) {
    *(ScrimQuat *)scrim_lua_new_value(lua, &QUAT, sizeof rotation) = rotation;
}

bool scrim_lua_to_quat(lua_State *lua, int index, ScrimQuat *rotation) {
    const ScrimQuat *value = luaL_testudata(lua, index, QUAT.key);
    if (value) {
        *rotation = *value;
    }
    return value != NULL;
}

static int give(lua_State *lua, ScrimQuat rotation) {
    scrim_lua_push_quat(lua, rotation);
    return 1;
}

static ScrimQuat self(lua_State *lua, const char *method) {
    return *(const ScrimQuat *)scrim_lua_check_self(lua, &QUAT, method);
}

/// A scrim.quat, or Euler angles.
static ScrimQuat check_rotation(lua_State *lua, int index, const char *what) {
    ScrimQuat rotation;
    if (scrim_lua_to_quat(lua, index, &rotation)) {
        return rotation;
    }
    if (!lua_istable(lua, index) || lua_objlen(lua, index) != 3) {
        scrim_lua_fail_argument(lua, index, what, "a quat or { pitch, yaw, roll }");
    }
    ScrimDouble3 degrees = scrim_lua_check_vector(lua, index, what);
    if (!isfinite(degrees.x + degrees.y + degrees.z)) {
        scrim_lua_fail(lua, "%s must have finite angles", what);
    }
    return scrim_quat_from_euler(degrees);
}

static int quat_new(lua_State *lua) {
    if (lua_gettop(lua) == 1) {
        return give(lua, check_rotation(lua, 1, "scrim.quat: a lone argument"));
    }
    if (lua_gettop(lua) != 4) {
        scrim_lua_fail(lua,
                       "scrim.quat takes 4 numbers (x, y, z, w), not %d; for angles, write "
                       "scrim.quat({ pitch, yaw, roll })",
                       lua_gettop(lua));
    }
    double x = scrim_lua_check_number(lua, 1, "scrim.quat: x");
    double y = scrim_lua_check_number(lua, 2, "scrim.quat: y");
    double z = scrim_lua_check_number(lua, 3, "scrim.quat: z");
    double w = scrim_lua_check_number(lua, 4, "scrim.quat: w");
    double length = sqrt(x * x + y * y + z * z + w * w);
    if (length == 0 || !isfinite(length)) {
        scrim_lua_fail(lua, "scrim.quat: the numbers must be finite and not all zero; no rotation "
                            "is scrim.quat(0, 0, 0, 1)");
    }
    // One that is already of length 1 in floats is kept to the bit, so that it can be copied.
    length = fabs(length - 1) < 1e-6 ? 1 : length;
    return give(lua, (ScrimQuat){x / length, y / length, z / length, w / length});
}

/// In doubles, since the vector may be a position far from the origin.
static int give_rotated(lua_State *lua, ScrimQuat rotation, ScrimDouble3 vector) {
    ScrimBasis basis = scrim_basis_make(rotation, scrim_vec3(1, 1, 1));
    ScrimDouble3 turned = {basis.x.x * vector.x + basis.y.x * vector.y + basis.z.x * vector.z,
                           basis.x.y * vector.x + basis.y.y * vector.y + basis.z.y * vector.z,
                           basis.x.z * vector.x + basis.y.z * vector.y + basis.z.z * vector.z};
    scrim_lua_push_vec3(lua, turned);
    return 1;
}

static int quat_multiply(lua_State *lua) {
    ScrimQuat a, b;
    if (!scrim_lua_to_quat(lua, 1, &a)) {
        scrim_lua_fail_argument(lua, 1, "what stands before `* quat`", "a quat");
    }
    if (scrim_lua_to_quat(lua, 2, &b)) {
        return give(lua, scrim_quat_normalize(scrim_quat_multiply(a, b)));
    }
    return give_rotated(lua, a, scrim_lua_check_vector(lua, 2, "what a quat turns"));
}

/// A quaternion and its negative are one rotation.
static int quat_equal(lua_State *lua) {
    ScrimQuat a = self(lua, "=="), b = check_rotation(lua, 2, "each side of ==");
    float sign = scrim_quat_dot(a, b) < 0 ? -1 : 1;
    lua_pushboolean(lua, a.x == sign * b.x && a.y == sign * b.y && a.z == sign * b.z &&
                             a.w == sign * b.w);
    return 1;
}

static int quat_show(lua_State *lua) {
    return scrim_lua_show_value(lua, &QUAT, 7);
}

static int quat_inverse(lua_State *lua) {
    return give(lua, scrim_quat_inverse(self(lua, "inverse")));
}

static int quat_slerp(lua_State *lua) {
    ScrimQuat from = self(lua, "slerp");
    ScrimQuat to = check_rotation(lua, 2, "the first argument of :slerp");
    double share = scrim_lua_check_number(lua, 3, "the second argument of :slerp");
    if (!isfinite((float)share)) {
        scrim_lua_fail_argument(lua, 3, "the second argument of :slerp", "finite");
    }
    return give(lua, scrim_quat_slerp(from, to, (float)share));
}

static int quat_angle(lua_State *lua) {
    ScrimQuat turn = self(lua, "angle");
    if (!lua_isnoneornil(lua, 2)) {
        ScrimQuat other = check_rotation(lua, 2, "the argument of :angle");
        turn = scrim_quat_multiply(scrim_quat_inverse(other), turn);
    }
    double sine = scrim_vec3_length(scrim_vec3(turn.x, turn.y, turn.z));
    lua_pushnumber(lua, 2 * scrim_atan2(sine, fabsf(turn.w)) / SCRIM_RADIANS_PER_DEGREE);
    return 1;
}

static double quat_field(const void *value, int axis) {
    const ScrimQuat *rotation = value;
    return (float[]){rotation->x, rotation->y, rotation->z, rotation->w}[axis];
}

static const luaL_Reg METHODS[] = {
    {"inverse", quat_inverse}, {"slerp", quat_slerp}, {"angle", quat_angle}, {NULL, NULL}};

static const luaL_Reg METAMETHODS[] = {
    {"__mul", quat_multiply}, {"__eq", quat_equal}, {"__tostring", quat_show}, {NULL, NULL}};

static const ValueType QUAT = {.name = "quat",
                               .phrase = "a quat",
                               .key = "scrim.Quat",
                               .methods = METHODS,
                               .metamethods = METAMETHODS,
                               .axes = "xyzw",
                               .field = quat_field};

void scrim_lua_open_quat(lua_State *lua) {
    scrim_lua_define_value(lua, &QUAT);
    lua_pushcfunction(lua, quat_new);
    lua_setfield(lua, -2, "quat");
}
