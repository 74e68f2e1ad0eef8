// What reaches the driver, as seen by spies on its functions, and that sparing it changes no pixel.
#include "gpu/gpu.h"
#include "rig.h"

#include <glad/gl.h>
#include <string.h>

enum { MOST_DRAWS = 300, SLOTS = 64 };

/// What the spies have seen bound.
typedef struct Binding {
    GLuint name;
    intptr_t offset, size;
} Binding;

static struct {
    Binding program, indices, commands, streams[SLOTS], uniforms[SLOTS], storage[SLOTS];
    Binding textures[SLOTS], samplers[SLOTS];
    int bindings, repeats, programs;
    size_t bytes;
} seen;

static struct {
    PFNGLUSEPROGRAMPROC use_program;
    PFNGLBINDBUFFERPROC bind_buffer;
    PFNGLBINDBUFFERRANGEPROC bind_range;
    PFNGLBINDVERTEXBUFFERPROC bind_stream;
    PFNGLBINDTEXTUREPROC bind_texture;
    PFNGLBINDSAMPLERPROC bind_sampler;
    PFNGLBUFFERDATAPROC fill;
    PFNGLBUFFERSUBDATAPROC write;
} real;

static void note(Binding *held, Binding wanted) {
    seen.bindings++;
    seen.repeats += wanted.name && held->name == wanted.name && held->offset == wanted.offset &&
                    held->size == wanted.size;
    *held = wanted;
}

static void use_program(GLuint name) {
    seen.programs++;
    note(&seen.program, (Binding){.name = name});
    real.use_program(name);
}

static void bind_buffer(GLenum target, GLuint name) {
    if (target == GL_ELEMENT_ARRAY_BUFFER || target == GL_DRAW_INDIRECT_BUFFER) {
        note(target == GL_DRAW_INDIRECT_BUFFER ? &seen.commands : &seen.indices,
             (Binding){.name = name});
    }
    real.bind_buffer(target, name);
}

static void bind_range(GLenum target, GLuint slot, GLuint name, GLintptr offset, GLsizeiptr size) {
    note(target == GL_UNIFORM_BUFFER ? &seen.uniforms[slot] : &seen.storage[slot],
         (Binding){name, offset, size});
    real.bind_range(target, slot, name, offset, size);
}

static void bind_stream(GLuint stream, GLuint name, GLintptr offset, GLsizei stride) {
    note(&seen.streams[stream], (Binding){name, offset, stride});
    real.bind_stream(stream, name, offset, stride);
}

static void bind_texture(GLenum target, GLuint name) {
    GLint unit = 0;
    glGetIntegerv(GL_ACTIVE_TEXTURE, &unit);
    // The last unit is for uploads.
    if (unit - GL_TEXTURE0 < SCRIM_GPU_TEXTURE_SLOTS) {
        note(&seen.textures[unit - GL_TEXTURE0], (Binding){.name = name});
    }
    real.bind_texture(target, name);
}

static void bind_sampler(GLuint slot, GLuint name) {
    note(&seen.samplers[slot], (Binding){.name = name});
    real.bind_sampler(slot, name);
}

static void fill(GLenum target, GLsizeiptr size, const void *bytes, GLenum usage) {
    seen.bytes += bytes ? size : 0;
    real.fill(target, size, bytes, usage);
}

static void write_part(GLenum target, GLintptr offset, GLsizeiptr size, const void *bytes) {
    seen.bytes += size;
    real.write(target, offset, size, bytes);
}

#define SPY(function, field, spy) (real.field = (function), (function) = (spy))

/// Draws twice, and watches the second picture.
static void watch(void (*change)(void)) {
    render();
    if (!real.fill) {
        SPY(glUseProgram, use_program, use_program);
        SPY(glBindBuffer, bind_buffer, bind_buffer);
        SPY(glBindBufferRange, bind_range, bind_range);
        SPY(glBindVertexBuffer, bind_stream, bind_stream);
        SPY(glBindTexture, bind_texture, bind_texture);
        SPY(glBindSampler, bind_sampler, bind_sampler);
        SPY(glBufferData, fill, fill);
        SPY(glBufferSubData, write, write_part);
    }
    change();
    memset(&seen, 0, sizeof seen);
    render();
    assert_int_equal(rig.stats.uploaded_bytes, seen.bytes);
    assert_int_equal(rig.stats.bindings, seen.bindings);
}

static void move_camera(void) {
    rig.frame.camera.position.x += 0.7;
    rig.frame.camera.position.z += 0.6;
}

static ScrimVec3 tile_centre(int index) {
    int row = index / 16, column = index % 16;
    return scrim_vec3(column * 0.25f - 2, row * 0.25f - 2, 0);
}

static ScrimVec3 tile_color(int kind) {
    return scrim_vec3(0.1f + kind / 256.0f, 0.5f, 0.9f - kind / 256.0f);
}

/// Boxes and balls that each have their own mesh, and take turns among this many materials.
static void add_tiles(int count, int materials) {
    rig.frame.draws.count = 0;
    ScrimDraw model = *add_box(ORIGIN, grey(0.2f));
    rig.frame.draws.count = 0;
    require(SCRIM_RESERVE(rig.frame.draws, MOST_DRAWS));
    for (int index = 0; index < count; index++) {
        ScrimDraw *draw = &rig.frame.draws.items[rig.frame.draws.count++];
        *draw = model;
        draw->id = index + 1;
        draw->mesh = index % 31 == 30 ? scrim_mesh_capsule(&rig.arena) : scrim_mesh_box(&rig.arena);
        draw->place.origin = scrim_double3_offset((ScrimDouble3){0}, tile_centre(index));
        draw->material.color = tile_color(index % materials);
    }
    rig.frame.environment.color = WHITE;
    rig.options.quality = SCRIM_QUALITY_DRAFT;
    look(scrim_vec3(0, 0, 14), ORIGIN);
}

TEST(joining_draws_changes_no_pixel) {
    add_tiles(40, 5);
    add_everything();
    render();
    ScrimPicture joined = keep_picture();
    ScrimRenderStats stats = rig.stats;
    rig.options.multi_draw = false;
    render();
    assert_near(largest_difference(joined), 0, 0);
    assert_at_most(stats.driver_calls, rig.stats.driver_calls);
}

TEST(draws_are_sorted_by_shader_and_material) {
    add_tiles(240, 6);
    for (int index = 1; index < rig.frame.draws.count; index += 2) {
        rig.frame.draws.items[index].material.unlit = true;
    }
    add_sun(scrim_vec3(0, -1, -1));
    watch(move_camera);
    assert_int_equal(rig.stats.instances, 240);
    assert_at_most(seen.programs, 16);
    // OpenGL 4.3 always has multi-draw.
    if (!strstr(scrim_renderer_describe(rig.renderer), "OpenGL ES")) {
        assert_at_most(rig.stats.driver_calls, 30);
        assert_at_most(seen.bindings, 150);
    }
}

TEST(no_binding_is_repeated) {
    add_tiles(40, 5);
    add_everything();
    for (int joins = 0; joins < 2; joins++) {
        rig.options.multi_draw = joins;
        watch(move_camera);
        assert_true(seen.bindings > 100);
        assert_int_equal(seen.repeats, 0);
    }
}

static void move_and_paint_one(void) {
    move_camera();
    rig.frame.draws.items[7].place.origin.z += 0.1;
    rig.frame.draws.items[9].material.roughness = 0.3f;
}

TEST(only_what_changes_is_uploaded) {
    add_tiles(1, 1);
    add_sun(scrim_vec3(0, -1, -1));
    // Which draws there are must not change with the camera.
    rig.options.culling = rig.options.shadow_culling = false;
    watch(move_camera);
    size_t for_the_camera = seen.bytes;
    add_tiles(200, 200);
    watch(move_camera);
    assert_int_equal(seen.bytes, for_the_camera);
    rig.options.multi_draw = false;
    watch(move_and_paint_one);
    assert_in_range(seen.bytes - for_the_camera, 64 + 256, 64 + 1024);
}

TEST(a_window_uploads_nothing_for_what_stands_still) {
    rig.options.is_live = true;
    rig.options.culling = rig.options.multi_draw = false;
    add_tiles(1, 1);
    watch(move_camera);
    size_t for_the_camera = seen.bytes;
    add_tiles(200, 200);
    watch(move_camera);
    assert_at_most(seen.bytes, for_the_camera + 512);
}

static void do_nothing(void) {
}

TEST(the_same_picture_again_uploads_nothing) {
    add_tiles(30, 5);
    add_sun(scrim_vec3(0, -1, -1));
    watch(do_nothing);
    assert_int_equal(seen.bytes, 0);
}

static void paint_all(void) {
    for (int index = 0; index < rig.frame.draws.count; index++) {
        rig.frame.draws.items[index].material.color.y = 0.25f;
    }
}

TEST(equal_materials_share_a_block) {
    rig.options.multi_draw = false;
    add_tiles(3, 3);
    watch(paint_all);
    size_t for_three = seen.bytes;
    add_tiles(200, 3);
    watch(paint_all);
    assert_int_equal(seen.bytes, for_three);
}

// The buffers grow, and slots are freed and taken again, while each tile must keep its own.
TEST(each_draw_keeps_its_mesh_place_and_material) {
    rig.options.width = rig.options.height = 192;
    static const int COUNTS[] = {5, 30, 12, 29};
    for (int round = 0; round < SCRIM_COUNT(COUNTS); round++) {
        int materials = 200 - 7 * round;
        add_tiles(256, materials);
        ScrimDraw *draws = rig.frame.draws.items;
        for (int index = 0; index < 256; index++) {
            draws[index].material.unlit = true;
            draws[index].mesh =
                index % COUNTS[round] ? draws[index].mesh : scrim_mesh_sphere(&rig.arena);
            draws[index].place.basis = scrim_basis_make(SCRIM_QUAT_IDENTITY, grey(0.12f));
        }
        look(scrim_vec3(0, 0, 6.5f), ORIGIN);
        render();
        for (int index = 0; index < 256; index++) {
            ScrimVec3 color = seen_at(tile_centre(index));
            assert_near(scrim_vec3_distance(color, tile_color(index % materials)), 0, 0.002);
        }
    }
}

TEST(a_scene_far_from_the_origin_looks_the_same) {
    add_sphere(scrim_vec3(0.4996f, 0, 0), 0.002f);
    add_box(scrim_vec3(0.5021f, 0, -0.002f), grey(0.003f));
    add_sun(scrim_vec3(0.3f, -1, -1))->shadow = false;
    look(scrim_vec3(0.501f, 0.001f, 0.012f), scrim_vec3(0.5f, 0, 0));
    render();
    ScrimPicture near = keep_picture();
    assert_true(seen_at(scrim_vec3(0.4996f, 0, 0.002f)).x > 0.3f);
    ScrimDouble3 *points[] = {&rig.frame.camera.position, &rig.frame.draws.items[0].place.origin,
                              &rig.frame.draws.items[1].place.origin};
    for (int index = 0; index < SCRIM_COUNT(points); index++) {
        points[index]->x += 6400000.3;
        points[index]->z -= 1000000.499;
    }
    render();
    assert_near(mean_difference(near), 0, 2e-4);
}

TEST(what_is_cut_out_lies_over_a_whole_surface_in_the_same_place) {
    rig.frame.environment.color = WHITE;
    add_box(scrim_vec3(1.2f, 1.2f, -1), grey(0.1f))->material.alpha_mode = SCRIM_ALPHA_MASK;
    add_card(0)->material.color = scrim_vec3(1, 0, 0);
    ScrimMaterial *over = &add_card(0)->material;
    over->alpha_mode = SCRIM_ALPHA_MASK;
    over->color = scrim_vec3(0, 1, 0);
    render();
    assert_near(seen_at(ORIGIN).x, 0, 0.01);
    assert_near(seen_at(ORIGIN).y, 1, 0.05);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(joining_draws_changes_no_pixel),
        RIG_TEST(draws_are_sorted_by_shader_and_material),
        RIG_TEST(no_binding_is_repeated),
        RIG_TEST(only_what_changes_is_uploaded),
        RIG_TEST(a_window_uploads_nothing_for_what_stands_still),
        RIG_TEST(the_same_picture_again_uploads_nothing),
        RIG_TEST(equal_materials_share_a_block),
        RIG_TEST(each_draw_keeps_its_mesh_place_and_material),
        RIG_TEST(a_scene_far_from_the_origin_looks_the_same),
        RIG_TEST(what_is_cut_out_lies_over_a_whole_surface_in_the_same_place),
    };
    return cmocka_run_group_tests(tests, NULL, rig_close);
}
