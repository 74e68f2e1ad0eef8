#include "scene.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/// It takes more lines, which build a set.
static const char SCRIPT[] =
    "return function(stage)\n"
    "  stage:prop('floor', { shape = 'box', size = { 20, 0.2, 20 }, position = { 0, -0.1, 0 },\n"
    "    collide = true })\n"
    "  stage:prop('sign', { model = 'sign.gltf', position = { 0, 2, -3 } })\n"
    "  stage:light('sun', { type = 'sun', direction = { -1, -1, -0.4 }, intensity = 3 })\n"
    "  stage:light('lamp', { type = 'point', position = { 1, 2, 1 } })\n"
    "  local mira = stage:actor('mira', { figure = { hair = 'close' }, position = { -1, 0, 0 } })\n"
    "  mira:wear('skirt', { garment = 'skirt' })\n"
    "  mira:wear('hair', { garment = 'ponytail' })\n"
    "  local ren = stage:actor('ren', { figure = { body = 'man' }, position = { 1, 0, 0 } })\n"
    "  ren:wear('cape', { garment = 'cape' })\n"
    "%s"
    "  stage:play('timeline.lua'):wait()\n"
    "end\n";

/// It takes the length in seconds, the lamp's intensity and the lens.
#define TIMELINE                                                                                   \
    "local scrim = require('scrim')\n"                                                             \
    "local clip, length, lamp, lens = scrim.clip, %d, %d, %d\n"                                    \
    "local clips = {\n"                                                                            \
    "  clip.set({ at = 0, target = 'lamp', intensity = lamp }),\n"                                 \
    "  clip.wind({ at = 0, direction = { 1, 0, 0 }, speed = 3, turbulence = 0.5 }),\n"             \
    "}\n"                                                                                          \
    "local motions = { 'walk', 'turn', 'idle' }\n"                                                 \
    "for beat = 0, length / 4 - 1 do\n"                                                            \
    "  for number, actor in ipairs({ 'mira', 'ren' }) do\n"                                        \
    "    local motion = motions[(beat + number) %% 3 + 1]\n"                                       \
    "    clips[#clips + 1] = clip.animate({ at = 4 * beat, duration = 4.5, target = actor,\n"      \
    "      animation = motion, loop = motion ~= 'turn', root_motion = true, blend = 0.5 })\n"      \
    "  end\n"                                                                                      \
    "  clips[#clips + 1] = clip.shot({ at = 4 * beat, position = { beat %% 3, 1.5, 6 },\n"         \
    "    look_at = beat %% 2 == 0 and 'mira/chest' or 'ren/chest', lens = lens })\n"               \
    "end\n"                                                                                        \
    "return scrim.timeline(clips)\n"

/// A triangle, whose corners are in sign.bin.
static const char SIGN[] =
    "{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[0]}],\"nodes\":[{\"mesh\":0}],"
    "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0}}]}],"
    "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"}],"
    "\"bufferViews\":[{\"buffer\":0,\"byteLength\":36}],"
    "\"buffers\":[{\"uri\":\"sign.bin\",\"byteLength\":36}]}";

enum { SCENE_FILE, TIMELINE_FILE, SIGN_FILE, CORNERS_FILE, FILE_COUNT };
static const char *const FILE_NAMES[] = {"scene.lua", "timeline.lua", "sign.gltf", "sign.bin"};

static const char FOLDER_PATTERN[] = "/tmp/scrim-bench-XXXXXX";

static char folder[sizeof FOLDER_PATTERN];
static ScrimError error;

static void must(bool is_well) {
    if (!is_well) {
        give_up(&error);
    }
}

/// It lasts until the next call.
static const char *path_of(int file) {
    static char path[sizeof folder + 32];
    snprintf(path, sizeof path, "%s/%s", folder, FILE_NAMES[file]);
    return path;
}

static void save(int file, const void *bytes, size_t size) {
    FILE *stream = fopen(path_of(file), "wb");
    must((stream && fwrite(bytes, 1, size, stream) == size && fclose(stream) == 0) ||
         SCRIM_FAIL(&error, SCRIM_ERROR_FILE, "cannot write %s", path_of(file)));
}

void save_timeline(int seconds, int lamp, int lens) {
    char text[sizeof TIMELINE + 32];
    save(TIMELINE_FILE, text, (size_t)snprintf(text, sizeof text, TIMELINE, seconds, lamp, lens));
}

void save_corners(int height, bool is_whole) {
    const float corners[9] = {0, 0, 0, 1, 0, 0, 0, (float)height, 0};
    save(CORNERS_FILE, corners, is_whole ? sizeof corners : sizeof corners / 2);
}

void save_broken_timeline(void) {
    save(TIMELINE_FILE, "return {{", strlen("return {{"));
}

void save_scene(const char *set) {
    must(mkdtemp(memcpy(folder, FOLDER_PATTERN, sizeof folder)) ||
         SCRIM_FAIL(&error, SCRIM_ERROR_FILE, "cannot make %s", folder));
    ScrimArena arena = {0};
    const char *script = scrim_arena_format(&arena, SCRIPT, set);
    must(script || SCRIM_FAIL_MEMORY(&error));
    save(SCENE_FILE, script, strlen(script));
    save(SIGN_FILE, SIGN, strlen(SIGN));
    scrim_arena_free(&arena);
}

void remove_scene(void) {
    for (int file = 0; file < FILE_COUNT; file++) {
        remove(path_of(file));
    }
    rmdir(folder);
}

ScrimCutscene *open_scene(int seconds) {
    save_timeline(seconds, 1, 35);
    save_corners(1, true);
    ScrimCutsceneOptions options = scrim_cutscene_options_default();
    options.threads = 1;
    ScrimCutscene *cutscene = scrim_cutscene_open(path_of(SCENE_FILE), &options, &error);
    must(cutscene != NULL);
    return cutscene;
}
