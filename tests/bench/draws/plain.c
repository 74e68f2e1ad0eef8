// The plain way to draw: each mesh has its own buffers, and each draw binds them and uploads its
// place and its material. It is given every advantage short of sorting and batching: one shader, a
// vertex array object for each mesh, and small uniforms that are packed beforehand.
#include "draws/draws.h"
#include "gpu/gpu.h"

#include <glad/gl.h>

static const ScrimGpuSources SOURCES = {
    .vertex = "layout(location = 0) uniform vec4 place[3];\n"
              "layout(location = 0) in vec3 position;\n"
              "layout(location = 1) in vec3 normal;\n"
              "out vec3 facing;\n"
              "void main() {\n"
              "    mat3x4 rows = mat3x4(place[0], place[1], place[2]);\n"
              "    facing = vec4(normal, 0.0) * rows;\n"
              "    gl_Position = vec4(vec4(position, 1.0) * rows, 20.0);\n"
              "}\n",
    .fragment = "layout(location = 3) uniform vec4 material[3];\n"
                "in vec3 facing;\n"
                "out vec4 color;\n"
                "void main() {\n"
                "    color = material[0] * facing.y + material[1] + material[2];\n"
                "}\n",
    .legend = "the plain loop"};

typedef struct Object {
    GLuint vertex_array;
    int index_count;
    float place[3][4], material[3][4];
} Object;

static void upload(GLenum target, const void *bytes, size_t size) {
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, (GLsizeiptr)size, bytes, GL_STATIC_DRAW);
}

static Object make_object(const ScrimDraw *draw) {
    const ScrimMesh *mesh = draw->mesh;
    const ScrimMaterial *material = &draw->material;
    ScrimAffine place = scrim_place_relative(draw->place, (ScrimDouble3){0});
    ScrimBasis basis = place.basis;
    Object object = {
        .index_count = mesh->index_count,
        .place = {{basis.x.x, basis.y.x, basis.z.x, place.origin.x},
                  {basis.x.y, basis.y.y, basis.z.y, place.origin.y},
                  {basis.x.z, basis.y.z, basis.z.z, place.origin.z}},
        .material = {{material->color.x, material->color.y, material->color.z, 1},
                     {material->emissive.x, material->emissive.y, material->emissive.z},
                     {material->metallic, material->roughness, material->specular}}};
    glGenVertexArrays(1, &object.vertex_array);
    glBindVertexArray(object.vertex_array);
    upload(GL_ELEMENT_ARRAY_BUFFER, mesh->indices, mesh->index_count * sizeof *mesh->indices);
    const ScrimVec3 *streams[] = {mesh->positions, mesh->normals};
    for (int stream = 0; stream < SCRIM_COUNT(streams); stream++) {
        upload(GL_ARRAY_BUFFER, streams[stream], mesh->vertex_count * sizeof(ScrimVec3));
        glEnableVertexAttribArray(stream);
        glVertexAttribPointer(stream, 3, GL_FLOAT, GL_FALSE, 0, NULL);
    }
    return object;
}

static double time_pass(const Object *objects, int count) {
    double start = clock_us(1);
    for (const Object *object = objects; object < objects + count; object++) {
        glBindVertexArray(object->vertex_array);
        glUniform4fv(0, 3, object->place[0]);
        glUniform4fv(3, 3, object->material[0]);
        glDrawElements(GL_TRIANGLES, object->index_count, GL_UNSIGNED_INT, NULL);
    }
    glFinish();
    return clock_us(1) - start;
}

double time_plain_draws(const ScrimFrame *frame) {
    ScrimError error;
    (void)SCRIM_FAIL_MEMORY(&error);
    Object *objects = scrim_allocate(frame->draws.count, sizeof *objects);
    ScrimGpu *gpu = objects ? scrim_gpu_create(&error) : NULL;
    if (!gpu || !scrim_gpu_begin(gpu, &error)) {
        give_up(&error);
    }
    ScrimGpuTexture target = {0};
    scrim_gpu_texture_shape(gpu, &target, (ScrimGpuShape){.width = 160, .height = 90});
    scrim_gpu_pass(gpu, &(ScrimGpuPass){.color = &target});
    glUseProgram(scrim_gpu_program_create(gpu, &SOURCES).name);
    for (int index = 0; index < frame->draws.count; index++) {
        objects[index] = make_object(&frame->draws.items[index]);
    }
    double least = INFINITY;
    for (int run = 0; run < DRAWS_RUNS; run++) {
        least = fmin(least, time_pass(objects, frame->draws.count));
    }
    if (!scrim_gpu_end(gpu, &error)) {
        give_up(&error);
    }
    scrim_gpu_destroy(gpu);
    scrim_free(objects);
    return least;
}
