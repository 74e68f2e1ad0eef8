// The Lua language server's classes for the fields of each kind.
#include "describe.h"

#include <ctype.h>

static void put_type(FILE *out, const ScrimProperty *row, ScrimPurpose purpose) {
    TypeNames names = TYPE_NAMES[row->type];
    if (row->type == SCRIM_PROPERTY_CHOICE) {
        put_words(out, row->choices, "\"", "|");
    } else if (row->lua_type) {
        fprintf(out, "%s%s", row->type == SCRIM_PROPERTY_GROUP ? "scrim." : "", row->lua_type);
    } else {
        fputs(names.alias ? names.alias : names.lua, out);
    }
    if (purpose != SCRIM_PURPOSE_MAKE && scrim_property_takes_keys(row)) {
        fputs("|scrim.Keys", out);
    }
}

static void put_fields(FILE *out, const ScrimProperty *table, ScrimPurpose purpose) {
    bool is_change = purpose == SCRIM_PURPOSE_CHANGE;
    const ScrimProperty *row;
    FOR_EACH_ROW(row, table) {
        if (is_change && row->fixed) {
            continue;
        }
        fprintf(out, "---@field %s%s ", row->name, row->required && !is_change ? "" : "?");
        put_type(out, row, purpose);
        fprintf(out, " # %s", row->documentation);
        if (has_range(row)) {
            fputs(" From ", out);
            put_range(out, row);
            fputs(".", out);
        }
        if (has_default(row) && !is_change) {
            fputs(" Default: ", out);
            put_default(out, row);
            fputs(".", out);
        }
        fputs("\n", out);
    }
}

/// Such as scrim.BlendPoseClip.
static void put_class_name(FILE *out, const ScrimKind *kind, const char *ending) {
    fputs("scrim.", out);
    for (const char *letter = kind->name; *letter; letter++) {
        if (*letter != '_') {
            fputc(letter == kind->name || letter[-1] == '_' ? toupper(*letter) : *letter, out);
        }
    }
    fputs(ending, out);
}

static void put_class(FILE *out, const ScrimKind *kind, const char *ending, ScrimPurpose purpose) {
    fprintf(out, "\n---%s\n---@class ", kind->documentation);
    put_class_name(out, kind, ending);
    fputs("\n", out);
    put_fields(out, kind->table, purpose);
}

static void put_object(FILE *out, const ScrimKind *kind) {
    put_class(out, kind, "Fields", SCRIM_PURPOSE_MAKE);
    put_class(out, kind, "Changes: scrim.SetOptions", SCRIM_PURPOSE_CHANGE);
    fputs("\n---@alias ", out);
    put_class_name(out, kind, "FieldName\n");
    const ScrimProperty *row;
    FOR_EACH_ROW(row, kind->table) {
        fprintf(out, "---| \"%s\" # %s\n", row->name, row->documentation);
    }
}

static const ScrimProperty *changeable(int kind, const char *name) {
    const ScrimProperty *row = scrim_properties_find(SCRIM_OBJECT_KINDS[kind].table, name).property;
    return row && !row->fixed ? row : NULL;
}

/// Whether a kind before this one can change a field of this name, and maybe of this type too.
static bool came_before(int kind, const ScrimProperty *row, bool compares_types) {
    for (int earlier = 0; earlier < kind; earlier++) {
        const ScrimProperty *other = changeable(earlier, row->name);
        if (other && (!compares_types || other->type == row->type)) {
            return true;
        }
    }
    return false;
}

/// A clip's target may be of any kind, and two kinds may give one name different types.
static void put_target_field(FILE *out, const char *name) {
    const char *separator = "";
    bool takes_keys = false;
    fprintf(out, "---@field %s? ", name);
    for (int kind = 0; kind < SCRIM_OBJECT_KIND_COUNT; kind++) {
        const ScrimProperty *row = changeable(kind, name);
        if (row && !came_before(kind, row, true)) {
            fputs(separator, out);
            put_type(out, row, SCRIM_PURPOSE_MAKE);
            takes_keys = takes_keys || scrim_property_takes_keys(row);
            separator = "|";
        }
    }
    fputs(takes_keys ? "|scrim.Keys" : "", out);
    separator = " # Of: ";
    for (int kind = 0; kind < SCRIM_OBJECT_KIND_COUNT; kind++) {
        if (changeable(kind, name)) {
            fprintf(out, "%s%s", separator, SCRIM_OBJECT_KINDS[kind].name);
            separator = ", ";
        }
    }
    fputs(".\n", out);
}

static void put_clip(FILE *out, const ScrimKind *clip) {
    put_class(out, clip, "Clip", SCRIM_PURPOSE_CLIP);
    for (int kind = 0; clip == SCRIM_CLIP_KINDS[SCRIM_CLIP_SET] && kind < SCRIM_OBJECT_KIND_COUNT;
         kind++) {
        const ScrimProperty *row;
        FOR_EACH_ROW(row, SCRIM_OBJECT_KINDS[kind].table) {
            if (!row->fixed && !came_before(kind, row, false)) {
                put_target_field(out, row->name);
            }
        }
    }
    fprintf(out, "\n---%s\n---@param fields ", clip->documentation);
    put_class_name(out, clip, "Clip");
    fprintf(out, "\n---@return scrim.Clip\nfunction clip.%s(fields) end\n", clip->name);
}

static void put_aliases(FILE *out) {
    for (int type = 0; type < SCRIM_COUNT(TYPE_NAMES); type++) {
        if (TYPE_NAMES[type].alias) {
            fprintf(out, "\n---Takes %s.\n---@alias %s %s\n",
                    scrim_property_form(&(ScrimProperty){.type = (ScrimPropertyType)type}),
                    TYPE_NAMES[type].alias, TYPE_NAMES[type].lua);
        }
    }
    fputs("\n---Shapes the way into a key.\n---@alias scrim.Ease ", out);
    put_words(out, SCRIM_EASE_NAMES, "\"", "|");
    fputs("\n\n---@alias scrim.ClipKind ", out);
    for (int kind = 0; kind < SCRIM_CLIP_KIND_COUNT; kind++) {
        fprintf(out, "%s\"%s\"", kind > 0 ? "|" : "", SCRIM_CLIP_KINDS[kind]->name);
    }
    fputs("\n", out);
}

bool write_definitions(FILE *out) {
    fputs("---@meta _\n-- Made from the property tables by scrim-describe.\n", out);
    put_aliases(out);
    Rows groups = {0};
    bool has_room = find_groups(&groups);
    for (int index = 0; index < groups.count; index++) {
        const ScrimProperty *group = groups.items[index];
        fprintf(out, "\n---@class scrim.%.*s\n", group_name_length(group), group->lua_type);
        put_fields(out, group->table, group->fixed ? SCRIM_PURPOSE_MAKE : SCRIM_PURPOSE_CLIP);
    }
    scrim_free(groups.items);
    fputs("\n---What `:set` takes beside its object's fields.\n---@class scrim.SetOptions\n", out);
    put_fields(out, SCRIM_SET_OPTIONS, SCRIM_PURPOSE_CLIP);
    for (int kind = 0; kind < SCRIM_OBJECT_KIND_COUNT; kind++) {
        put_object(out, &SCRIM_OBJECT_KINDS[kind]);
    }
    for (const ScrimKind *const *kind = OPTION_KINDS; *kind; kind++) {
        put_class(out, *kind, "Options", SCRIM_PURPOSE_MAKE);
    }
    fputs("\n---The makers of clips.\n---@class scrim.ClipMakers\nlocal clip = {}\n", out);
    for (int kind = 0; kind < SCRIM_CLIP_KIND_COUNT; kind++) {
        put_clip(out, SCRIM_CLIP_KINDS[kind]);
    }
    return has_room;
}
