// The values of properties, on their way back to an author.
#include "cutscene.h"

static void push_pair(lua_State *lua, const double *numbers) {
    if (numbers[0] == numbers[1]) {
        lua_pushnumber(lua, numbers[0]);
        return;
    }
    lua_createtable(lua, 0, 2);
    lua_pushnumber(lua, numbers[0]);
    lua_setfield(lua, -2, "root");
    lua_pushnumber(lua, numbers[1]);
    lua_setfield(lua, -2, "tip");
}

static void push_blush(lua_State *lua, const double *numbers) {
    static const char *const PARTS[] = {"cheeks", "ears", "nose"};
    if (numbers[0] == numbers[1] && numbers[0] == numbers[2]) {
        lua_pushnumber(lua, numbers[0]);
        return;
    }
    lua_createtable(lua, 0, SCRIM_COUNT(PARTS));
    for (int part = 0; part < SCRIM_COUNT(PARTS); part++) {
        lua_pushnumber(lua, numbers[part]);
        lua_setfield(lua, -2, PARTS[part]);
    }
}

/// In a form that can be written back. Nil if it is unset.
static void push_value(lua_State *lua, const ScrimProperty *property, ScrimValue value) {
    const double *numbers = value.numbers;
    if (property->type == SCRIM_PROPERTY_DATA) {
        scrim_lua_push_data(lua, value.data);
    } else if (value.text || scrim_property_width(property) == 0) {
        lua_pushstring(lua, value.text);
    } else if (isnan(numbers[0])) {
        lua_pushnil(lua);
    } else if (property->type == SCRIM_PROPERTY_BOOLEAN) {
        lua_pushboolean(lua, numbers[0] > 0);
    } else if (property->type == SCRIM_PROPERTY_CHOICE) {
        lua_pushstring(lua, numbers[0] < 0 ? NULL : property->choices[(int)numbers[0]]);
    } else if (property->type == SCRIM_PROPERTY_ROTATION) {
        scrim_lua_push_quat(lua, scrim_value_rotation(&value));
    } else if (property->type == SCRIM_PROPERTY_TAPER) {
        push_pair(lua, numbers);
    } else if (property->type == SCRIM_PROPERTY_BLUSH) {
        push_blush(lua, numbers);
    } else if (scrim_property_width(property) == 3) {
        scrim_lua_push_vec3(lua, (ScrimDouble3){numbers[0], numbers[1], numbers[2]});
    } else {
        lua_pushnumber(lua, numbers[0]);
    }
}

static void push_slot(lua_State *lua, ScrimSlot slot, const void *values) {
    if (slot.property->type != SCRIM_PROPERTY_GROUP) {
        push_value(lua, slot.property, scrim_slot_load(slot, values));
        return;
    }
    lua_newtable(lua);
    ScrimSlot inner;
    for (int row = 0; (inner = scrim_properties_at(slot.property->table, row)).property; row++) {
        push_slot(lua, inner, (const char *)values + slot.offset);
        lua_setfield(lua, -2, inner.property->name);
    }
}

void scrim_lua_push_field(lua_State *lua, const ScrimProperty *table, const void *values,
                          const char *owner) {
    ScrimSuggestion suggestion = {.wanted = scrim_lua_check_text(lua, 2, "get: the field's name")};
    ScrimSlot slot = scrim_properties_find(table, suggestion.wanted);
    if (!slot.property) {
        ScrimError error;
        scrim_properties_offer(table, &suggestion);
        scrim_error_set(&error, SCRIM_ERROR_NAME, "the %s has no field \"%s\"", owner,
                        suggestion.wanted);
        scrim_suggestion_explain(&suggestion, "fields", &error);
        scrim_lua_raise_here(lua, &error);
    }
    push_slot(lua, slot, values);
}

/// Works on the Lua table on top of the stack, which holds `fields`.
static void sample_keys(lua_State *lua, const ScrimActiveClip *active, const ScrimData *fields,
                        const ScrimProperty *table, size_t offset) {
    for (int index = 0; index < fields->field_count; index++) {
        const ScrimData *field = &fields->fields[index];
        ScrimSlot slot = scrim_properties_find(table, field->name);
        if (slot.property && slot.property->has_shorthand && field->type != SCRIM_DATA_TABLE) {
            slot = scrim_slot_of_shorthand(slot);
        }
        if (slot.property && slot.property->type == SCRIM_PROPERTY_GROUP) {
            lua_getfield(lua, -1, field->name);
            sample_keys(lua, active, field, slot.property->table, offset + slot.offset);
            for (int item = 0; slot.property->most_items > 0 && item < field->item_count; item++) {
                lua_rawgeti(lua, -1, item + 1);
                sample_keys(lua, active, &field->items[item], slot.property->table,
                            offset + slot.offset + item * slot.property->item_size);
                lua_pop(lua, 1);
            }
            lua_pop(lua, 1);
        } else if (slot.property && field->type == SCRIM_DATA_KEYS) {
            const ScrimSetting *keyed = scrim_settings_find(active->settings, offset + slot.offset);
            push_value(lua, slot.property, scrim_setting_value(keyed, active->seconds));
            lua_setfield(lua, -2, field->name);
        }
    }
}

void scrim_lua_push_active_fields(lua_State *lua, const ScrimActiveClip *active) {
    scrim_lua_push_data(lua, active->clip->fields);
    sample_keys(lua, active, active->clip->fields, active->table, 0);
}
