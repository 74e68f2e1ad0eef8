// The image that stage:render gives.
#include "types.h"

#include <string.h>

/// The collector cannot see an image's pixels, so it is told of this much for each.
enum { KILOBYTES_PER_IMAGE = 8192 };

static const ValueType IMAGE;

ScrimPicture *scrim_lua_push_image(lua_State *lua) {
    lua_gc(lua, LUA_GCSTEP, KILOBYTES_PER_IMAGE);
    return scrim_lua_new_value(lua, &IMAGE, sizeof(ScrimPicture));
}

static ScrimPicture *self(lua_State *lua, const char *method) {
    return scrim_lua_check_self(lua, &IMAGE, method);
}

static int give_color(lua_State *lua, ScrimVec4 color) {
    lua_pushnumber(lua, color.x);
    lua_pushnumber(lua, color.y);
    lua_pushnumber(lua, color.z);
    lua_pushnumber(lua, color.w);
    return 4;
}

/// A fraction means the pixel that it falls in, so a projected point can be passed as it is.
static int check_coordinate(lua_State *lua, int index, const char *what, int size) {
    double coordinate = scrim_lua_check_number(lua, index, what);
    if (!(coordinate >= 0 && coordinate < size)) {
        scrim_lua_fail(lua, "%s must be from 0 to %d, not %g", what, size - 1, coordinate);
    }
    return (int)coordinate;
}

static int image_pixel(lua_State *lua) {
    const ScrimPicture *picture = self(lua, "pixel");
    int x = check_coordinate(lua, 2, "image:pixel: x", picture->width);
    int y = check_coordinate(lua, 3, "image:pixel: y", picture->height);
    return give_color(lua, picture->pixels[y * picture->width + x]);
}

static int image_size(lua_State *lua) {
    const ScrimPicture *picture = self(lua, "size");
    lua_pushinteger(lua, picture->width);
    lua_pushinteger(lua, picture->height);
    return 2;
}

static int image_mean(lua_State *lua) {
    return give_color(lua, scrim_picture_mean(self(lua, "mean")));
}

static int image_difference(lua_State *lua) {
    const ScrimPicture *picture = self(lua, "difference");
    const ScrimPicture *other = luaL_testudata(lua, 2, IMAGE.key);
    if (!other) {
        scrim_lua_fail_argument(lua, 2, "the argument of :difference", IMAGE.phrase);
    }
    double mean, largest;
    ScrimError error;
    if (!scrim_picture_difference(picture, other, &mean, &largest, &error)) {
        scrim_lua_raise_here(lua, &error);
    }
    lua_pushnumber(lua, mean);
    lua_pushnumber(lua, largest);
    return 2;
}

static int image_save(lua_State *lua) {
    const ScrimPicture *picture = self(lua, "save");
    const char *name = scrim_lua_check_text(lua, 2, "image:save: the path");
    const char *path = scrim_lua_push_path(lua, scrim_lua_caller(lua).file, name);
    ScrimError error;
    if (!scrim_picture_save(picture, path, &error)) {
        scrim_lua_raise_here(lua, &error);
    }
    return 0;
}

static int image_equal(lua_State *lua) {
    const ScrimPicture *a = lua_touserdata(lua, 1), *b = lua_touserdata(lua, 2);
    size_t size = (size_t)a->width * (size_t)a->height * sizeof *a->pixels;
    lua_pushboolean(lua, a->width == b->width && a->height == b->height &&
                             a->is_linear == b->is_linear &&
                             (size == 0 || memcmp(a->pixels, b->pixels, size) == 0));
    return 1;
}

static int image_show(lua_State *lua) {
    const ScrimPicture *picture = lua_touserdata(lua, 1);
    lua_pushfstring(lua, "image(%dx%d)", picture->width, picture->height);
    return 1;
}

static int image_free(lua_State *lua) {
    scrim_picture_free(lua_touserdata(lua, 1));
    return 0;
}

static const luaL_Reg METHODS[] = {
    {"pixel", image_pixel},           {"size", image_size}, {"mean", image_mean},
    {"difference", image_difference}, {"save", image_save}, {NULL, NULL},
};

static const luaL_Reg METAMETHODS[] = {
    {"__eq", image_equal}, {"__tostring", image_show}, {"__gc", image_free}, {NULL, NULL}};

static const ValueType IMAGE = {.name = "image",
                                .phrase = "an image",
                                .key = "scrim.Image",
                                .methods = METHODS,
                                .metamethods = METAMETHODS};

void scrim_lua_open_image(lua_State *lua) {
    scrim_lua_define_value(lua, &IMAGE);
}
