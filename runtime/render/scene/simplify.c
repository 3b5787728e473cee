#include "render/scene/simplify.h"

#include "base/heap.h"
#include "content/model/skin.h"

#include <meshoptimizer.h>
#include <stdlib.h>

// So that a small part, such as a glowing eye, lasts.
enum { LEAST_IN_PART = 4 };
// Of a part with more vertices than this, a sample gives the colours.
enum { MOST_BLENDED = 2048 };
// meshoptimizer sees no harm in losing a thin sheet, such as a cape. So it is shown the model with
// every surface moved out by this share of its size.
#define THICKENING 0.02f

// Corners that agree in both become one vertex, whatever their normals and texture coordinates.
typedef struct {
    Vec3 position; // when no clip plays
    uint32_t joint;
} Corner;

typedef struct {
    Vec3 position; // what meshoptimizer is shown
    float area;    // of the triangles that have given it their colour
    Vertex vertex;
} Point;

// One part's triangles, with its textures' colours in its vertices.
typedef struct {
    uint32_t *indices;
    size_t index_count, vertex_count;
    Point *points;
    Material material;
} Welded;

static Color texel_at(const Model *model, int number, float u, float v) {
    if (number < 0) return (Color){1, 1, 1, 1};
    const Image *image = &model->images.items[number];
    float x = clampf((u - floorf(u)) * (float)image->width, 0, (float)image->width - 1);
    float y = clampf((v - floorf(v)) * (float)image->height, 0, (float)image->height - 1);
    const uint8_t *bytes = image->pixels + 4 * ((size_t)y * (size_t)image->width + (size_t)x);
    return (Color){(float)bytes[0] / 255, (float)bytes[1] / 255, (float)bytes[2] / 255,
                   (float)bytes[3] / 255};
}

static void tint(Point *point, Vec3 color, float area) {
    point->area += area;
    point->vertex.color = vec3_lerp(point->vertex.color, color, area / point->area);
}

static void add_corner(Welded *mesh, uint32_t index, const Vertex *from, Vec3 paint, float area) {
    Point *to = &mesh->points[index];
    tint(to, (Vec3){from->color.x * paint.x, from->color.y * paint.y, from->color.z * paint.z},
         area);
    to->vertex.position = from->position;
    to->vertex.normal = vec3_add_scaled(to->vertex.normal, from->normal, area);
    mesh->indices[mesh->index_count++] = index;
}

// Drops the triangles that are holes, and gives the material the textures' mean glow and opacity.
static void bake_textures(Welded *mesh, const Model *model, const ModelPart *part) {
    Material *material = &mesh->material;
    const Vertex *all = model->vertices.items;
    float total = 0, opacity = 0;
    Vec3 glow = {0};
    for (uint32_t at = 0; at < part->count; at += 3) {
        const uint32_t *from = &model->indices.items[part->first + at], *to = &mesh->indices[at];
        float u = (all[from[0]].u + all[from[1]].u + all[from[2]].u) / 3;
        float v = (all[from[0]].v + all[from[1]].v + all[from[2]].v) / 3;
        Color paint = texel_at(model, material->image, u, v);
        if (material->alpha == ALPHA_MASK && paint.a * material->opacity < material->cutoff)
            continue;
        Triangle rested = {mesh->points[to[0]].position, mesh->points[to[1]].position,
                           mesh->points[to[2]].position};
        float area = maxf(vec3_length(triangle_normal(&rested)), 1e-12f);
        total += area;
        opacity += (paint.a - opacity) * area / total;
        glow = vec3_lerp(glow, color_to_linear(texel_at(model, material->glow_image, u, v)),
                         area / total);
        for (int i = 0; i < 3; i++)
            add_corner(mesh, to[i], &all[from[i]], color_to_linear(paint), area);
    }
    material->image = material->glow_image = material->normal_image = -1;
    material->glow =
        (Vec3){material->glow.x * glow.x, material->glow.y * glow.y, material->glow.z * glow.z};
    if (material->alpha == ALPHA_BLEND) material->opacity *= opacity;
}

static Welded weld(const Model *model, const Affine *rest, const ModelPart *part) {
    Corner *corners = heap_alloc(part->count, sizeof *corners);
    for (uint32_t i = 0; i < part->count; i++) {
        const Vertex *vertex = &model->vertices.items[model->indices.items[part->first + i]];
        corners[i] = (Corner){vertex_skinned(vertex, rest).position,
                              model->joints.count ? vertex_main_joint(vertex) : 0};
    }
    Welded mesh = {.indices = heap_alloc(part->count, sizeof(uint32_t)),
                   .material = part->material};
    mesh.vertex_count = meshopt_generateVertexRemap(mesh.indices, NULL, part->count, corners,
                                                    part->count, sizeof *corners);
    mesh.points = heap_alloc(mesh.vertex_count, sizeof(Point));
    for (uint32_t i = 0; i < part->count; i++) {
        mesh.points[mesh.indices[i]] =
            (Point){.position = corners[i].position,
                    .vertex = {.joints = {(uint16_t)corners[i].joint}, .weights = {1}}};
    }
    free(corners);
    bake_textures(&mesh, model, part);
    return mesh;
}

static void thicken(Welded *mesh, const Affine *rest, float distance) {
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        Vec3 *normal = &mesh->points[i].vertex.normal;
        *normal = vec3_length(*normal) > 1e-15f ? vec3_normalized(*normal) : (Vec3){0, 1, 0};
        Vec3 outwards = vec3_normalized(vertex_skinned(&mesh->points[i].vertex, rest).normal);
        mesh->points[i].position = vec3_add_scaled(mesh->points[i].position, outwards, distance);
    }
}

// Collapsing edges keeps the shape best, but stops short where more than two faces share an edge,
// as in a model made of voxels. Clustering always gets there.
static void reduce(Welded *mesh, size_t target) {
    if (mesh->index_count <= target) return;
    uint32_t *kept = heap_alloc(mesh->index_count, sizeof *kept);
    const float *positions = &mesh->points->position.x;
    size_t count = meshopt_simplify(kept, mesh->indices, mesh->index_count, positions,
                                    mesh->vertex_count, sizeof(Point), target, 1, 0, NULL);
    if (count > 2 * target)
        count = meshopt_simplifySloppy(kept, mesh->indices, mesh->index_count, positions,
                                       mesh->vertex_count, sizeof(Point), 2 * target, 1, NULL);
    free(mesh->indices);
    mesh->indices = kept;
    mesh->index_count = count;
}

// The vertices that are left are often on a trim, whose colour would spread over the whole. So each
// of the first `kept` takes in the colours of those nearest to it.
static void blend_colors(Welded *mesh, size_t kept) {
    size_t stride = 1 + mesh->vertex_count / MOST_BLENDED;
    for (size_t lost = kept; kept && lost < mesh->vertex_count; lost += stride) {
        size_t nearest = 0;
        float least = INFINITY;
        for (size_t i = 0; i < kept; i++) {
            Vec3 offset = vec3_sub(mesh->points[i].position, mesh->points[lost].position);
            if (vec3_dot(offset, offset) >= least) continue;
            least = vec3_dot(offset, offset);
            nearest = i;
        }
        tint(&mesh->points[nearest], mesh->points[lost].vertex.color,
             mesh->points[lost].area * (float)stride);
    }
}

// Frees the mesh.
static void append(Model *result, Welded *mesh) {
    uint32_t first = result->indices.count, base = result->vertices.count;
    uint32_t *order = heap_alloc(mesh->vertex_count, sizeof *order);
    size_t kept = meshopt_optimizeVertexFetchRemap(order, mesh->indices, mesh->index_count,
                                                   mesh->vertex_count);
    for (size_t i = 0, next = kept; i < mesh->vertex_count; i++) {
        if (order[i] == UINT32_MAX) order[i] = (uint32_t)next++;
    }
    meshopt_remapVertexBuffer(mesh->points, mesh->points, mesh->vertex_count, sizeof(Point), order);
    blend_colors(mesh, kept);
    for (size_t i = 0; i < kept; i++) array_push(NULL, &result->vertices, mesh->points[i].vertex);
    for (size_t i = 0; i < mesh->index_count; i++)
        array_push(NULL, &result->indices, base + order[mesh->indices[i]]);
    if (mesh->index_count) model_end_part(result, first, mesh->material);
    free(order);
    free(mesh->indices);
    free(mesh->points);
}

Model model_simplified(const Model *model, const Affine *rest, float size, uint32_t triangles) {
    Model result = {0};
    for (uint32_t i = 0; i < model->parts.count; i++) {
        const ModelPart *part = &model->parts.items[i];
        size_t share = (size_t)triangles * part->count / model->indices.count;
        Welded mesh = weld(model, rest, part);
        thicken(&mesh, rest, THICKENING * size);
        reduce(&mesh, 3 * (share > LEAST_IN_PART ? share : LEAST_IN_PART));
        append(&result, &mesh);
    }
    return result;
}
