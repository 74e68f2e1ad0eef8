// The reference page, in Markdown.
#include "describe.h"

#include <string.h>

static const char INTRODUCTION[] =
    "<!-- Made from the property tables by: cmake --build build --target scrim-reference -->\n\n"
    "# Reference\n\n"
    "The fields of every [object](#objects) and [clip](#clips), the [options](#options) of other\n"
    "calls, the [groups](#groups) of fields inside them, and their [types](#types).\n\n"
    "A range holds for each number of a value. After a type, **keys** means that a clip or `:set`\n"
    "may give `scrim.keys`, and **fixed** that the field cannot change once its object is made.\n";

/// A row, and the heading under which it stands in full.
typedef struct Shown {
    const ScrimProperty *row;
    const char *heading;
} Shown;

typedef struct Page {
    FILE *out;
    SCRIM_ARRAY(Shown) shown;
    bool is_of_objects, is_of_options, has_room;
} Page;

static const char *home_of(const Page *page, const ScrimProperty *row) {
    for (int index = 0; index < page->shown.count; index++) {
        if (page->shown.items[index].row == row) {
            return page->shown.items[index].heading;
        }
    }
    return NULL;
}

static void put_type(const Page *page, const ScrimProperty *row) {
    FILE *out = page->out;
    if (row->type == SCRIM_PROPERTY_CHOICE) {
        put_words(out, row->choices, "`", ", ");
    } else if (row->type == SCRIM_PROPERTY_GROUP) {
        fprintf(out, "[%s](#%s)", row->most_items > 0 ? "list" : "group", row->name);
        if (row->has_shorthand) {
            fprintf(out, ", or its `%s` alone", scrim_properties_at(row->table, 0).property->name);
        }
    } else {
        fputs(row->type == SCRIM_PROPERTY_DATA ? "data" : TYPE_NAMES[row->type].word, out);
    }
    if (scrim_property_takes_keys(row) && !page->is_of_options) {
        fputs("; keys", out);
    } else if (row->fixed && page->is_of_objects) {
        fputs("; fixed", out);
    }
}

static void put_row(const Page *page, const ScrimProperty *row) {
    FILE *out = page->out;
    fprintf(out, "| `%s` | ", row->name);
    put_type(page, row);
    fputs(" | ", out);
    if (has_range(row)) {
        put_range(out, row);
    }
    fputs(row->required ? " | **required**" : " | ", out);
    if (has_default(row)) {
        put_default(out, row);
    }
    fprintf(out, " | %s |\n", row->documentation);
}

/// Names the rows that stand in full under earlier headings.
static void put_shared_rows(const Page *page, const char *heading, const ScrimProperty *table) {
    const char *last_home = NULL;
    const ScrimProperty *row;
    FOR_EACH_ROW(row, table) {
        const char *home = home_of(page, row);
        if (home != heading && home != last_home) {
            fprintf(page->out, "%s\nAs for [%s](#%s): `%s`", last_home ? "." : "", home, home,
                    row->name);
            last_home = home;
        } else if (home != heading) {
            fprintf(page->out, ", `%s`", row->name);
        }
    }
    fputs(last_home ? ".\n" : "", page->out);
}

static void put_kind(Page *page, const ScrimKind *kind) {
    fprintf(page->out, "\n### %s\n\n%s\n", kind->name, kind->documentation);
    const char *header = "\n| Field | Type | Range | Default | Meaning |\n|---|---|---|---|---|\n";
    const ScrimProperty *row;
    FOR_EACH_ROW(row, kind->table) {
        if (!home_of(page, row)) {
            fputs(header, page->out);
            header = "";
            put_row(page, row);
            page->has_room = page->has_room && SCRIM_PUSH(page->shown, (Shown){row, kind->name});
        }
    }
    if (page->has_room) {
        put_shared_rows(page, kind->name, kind->table);
    }
}

static void put_groups(Page *page) {
    Rows groups = {0};
    page->has_room = page->has_room && find_groups(&groups);
    fputs("\n## Groups\n", page->out);
    for (int index = 0; index < groups.count; index++) {
        const ScrimProperty *group = groups.items[index];
        page->is_of_options = group->fixed;
        put_kind(page, &(ScrimKind){group->name, group->documentation, group->table, false});
    }
    scrim_free(groups.items);
}

static void put_types(FILE *out) {
    fputs("\n## Types\n\n| Type | Takes |\n|---|---|\n", out);
    for (int type = 0; type < SCRIM_COUNT(TYPE_NAMES); type++) {
        if (TYPE_NAMES[type].word) {
            fprintf(out, "| %s | %s |\n", TYPE_NAMES[type].word,
                    scrim_property_form(&(ScrimProperty){.type = (ScrimPropertyType)type}));
        }
    }
    fputs("\nA key is `{ time, value }` or `{ time, value, ease }`. The eases are:\n", out);
    for (int index = 0; SCRIM_EASE_NAMES[index]; index++) {
        const char *name = SCRIM_EASE_NAMES[index];
        bool starts_family = strncmp(name, "in_", 3) == 0 && strncmp(name, "in_out_", 7) != 0;
        fprintf(out, "%s`%s`", index == 0 || starts_family ? "\n- " : ", ", name);
    }
    fputs("\n", out);
}

bool write_reference(FILE *out) {
    Page page = {.out = out, .is_of_objects = true, .has_room = true};
    fprintf(out, "%s\n## Objects\n\nBeside these fields, `:set` takes those of a [set](#set) clip",
            INTRODUCTION);
    fputs(" but `at` and `target`.\n", out);
    for (int kind = 0; kind < SCRIM_OBJECT_KIND_COUNT; kind++) {
        put_kind(&page, &SCRIM_OBJECT_KINDS[kind]);
    }
    page.is_of_objects = false;
    fputs("\n## Clips\n\nEach is made by `scrim.clip.KIND(fields)`.\n", out);
    for (int kind = 0; kind < SCRIM_CLIP_KIND_COUNT; kind++) {
        put_kind(&page, SCRIM_CLIP_KINDS[kind]);
    }
    fputs("\n## Options\n", out);
    for (const ScrimKind *const *kind = OPTION_KINDS; *kind; kind++) {
        page.is_of_options = true;
        put_kind(&page, *kind);
    }
    page.is_of_options = false;
    put_groups(&page);
    put_types(out);
    scrim_free(page.shown.items);
    return page.has_room;
}
