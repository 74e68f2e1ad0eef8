// The viewer's side of `stage:choose`.
#include "cutscene.h"
#include "internal.h"

#include <scrim/stage/questions.h>

static int stage_question(lua_State *lua) {
    const ScrimStage *stage = scrim_lua_check_stage(lua, "question")->stage;
    int number = scrim_stage_open_question(stage, scrim_stage_tick(stage));
    if (number < 0) {
        lua_pushnil(lua);
        return 1;
    }
    ScrimQuestion question = scrim_stage_question(stage, number);
    lua_createtable(lua, 0, 3);
    lua_createtable(lua, question.option_count, 0);
    for (int index = 0; index < question.option_count; index++) {
        lua_pushstring(lua, question.options[index]);
        lua_rawseti(lua, -2, index + 1);
    }
    lua_setfield(lua, -2, "options");
    lua_pushinteger(lua, number + 1);
    lua_setfield(lua, -2, "index");
    lua_pushnumber(lua, scrim_seconds_from_ticks(question.asked));
    lua_setfield(lua, -2, "time");
    return 1;
}

static int stage_answer(lua_State *lua) {
    ScrimStage *stage = scrim_lua_check_stage(lua, "answer")->stage;
    double option = scrim_lua_check_number(lua, 2, "answer: the option");
    if (!(option >= 1 && option <= INT_MAX && option == floor(option))) {
        scrim_lua_fail_argument(lua, 2, "answer: the option", "a whole number from 1");
    }
    ScrimError error;
    if (!scrim_stage_answer(stage, (int)option, &error)) {
        scrim_lua_raise_here(lua, &error);
    }
    return 0;
}

static int stage_choices(lua_State *lua) {
    const ScrimStage *stage = scrim_lua_check_stage(lua, "choices")->stage;
    ScrimError error;
    if (scrim_stage_check_directing(stage, (ScrimSource){0}, &error)) {
        scrim_lua_fail(lua, "a script cannot read the choices, some of which are yet to come; "
                            "keep what stage:choose gives");
    }
    int count = scrim_stage_choice_count(stage);
    lua_createtable(lua, count, 0);
    for (int number = 0; number < count; number++) {
        ScrimChoice choice = scrim_stage_choice(stage, number);
        lua_createtable(lua, 1, 1);
        lua_pushinteger(lua, choice.option);
        lua_rawseti(lua, -2, 1);
        lua_pushnumber(lua, choice.after);
        lua_setfield(lua, -2, "after");
        lua_rawseti(lua, -2, number + 1);
    }
    return 1;
}

const luaL_Reg SCRIM_LUA_QUESTION_METHODS[] = {
    {"question", stage_question},
    {"answer", stage_answer},
    {"choices", stage_choices},
    {NULL, NULL},
};
