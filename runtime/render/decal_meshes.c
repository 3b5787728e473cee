#include "render/decal_meshes.h"

#include "base/hash.h"
#include "content/model/mesh_nodes.h"
#include "content/model/skin.h"
#include "render/scene/lamps.h"
#include "sim/actor/actor.h"
#include "sim/animation/hidden_nodes.h"
#include "sim/decals.h"

#include <string.h>

enum { MOST_PIECES = 2048, MOST_CORNERS = 10, FADE_TICKS = 30, MOST_BLOBS = 128 };
// As in decal.frag.
enum { STYLE_BLOB = DECAL_RING + 1 };
#define BLOB_RANGE 25.0f
#define BLOB_HEIGHT 1.5f

typedef struct {
    Vec3 local;   // within the decal's box, from -1 to 1
    Vec3 weights; // of its triangle's corners
} Corner;

typedef struct {
    uint32_t triangle; // where it starts in the model's indices
    Corner corners[3];
} Piece;

typedef struct Mark {
    uint64_t key;
    bool wanted;
    ARRAY(Piece) pieces;
} Mark;

// A model as it stands in this picture.
typedef struct {
    const Model *model;
    const Instance *instance; // NULL for the level
    const Affine *joints;
    const HiddenNodes *hidden;
} Surface;

typedef struct {
    Vec3 center, x, y, normal;
    float radius, depth;
} Box;

static Triangle triangle_of(const Surface *surface, uint32_t first) {
    const uint32_t *corners = surface->model->indices.items + first;
    if (surface->hidden && hidden_has(surface->hidden, model_vertex_node(surface->model, *corners)))
        return (Triangle){0}; // which takes no mark, and shows none
    Vec3 at[3];
    for (uint32_t i = 0; i < 3; i++) {
        const Model *model = surface->model;
        at[i] =
            vertex_skinned(&model->vertices.items[model->indices.items[first + i]], surface->joints)
                .position;
        if (surface->instance) at[i] = instance_point(surface->instance, at[i]);
    }
    return (Triangle){at[0], at[1], at[2]};
}

static Box box_at(Vec3 center, Vec3 normal, float size) {
    if (vec3_is_zero(normal)) normal.y = 1;
    Vec3 x = tangent_of(normal);
    return (Box){center, x, vec3_cross(normal, x), normal, size / 2, clampf(size / 2, 0.1f, 0.6f)};
}

// Keeps the part of a polygon on the inner side of one of the box's six faces.
static int clip_side(Corner *corners, int count, int side) {
    Corner kept[MOST_CORNERS];
    int total = 0;
    float sign = side & 1 ? -1 : 1;
    for (int i = 0; i < count && total + 2 <= MOST_CORNERS; i++) {
        Corner a = corners[i], b = corners[(i + 1) % count];
        float from = 1 - sign * vec3_axis(a.local, side / 2),
              to = 1 - sign * vec3_axis(b.local, side / 2);
        if (from >= 0) kept[total++] = a;
        if ((from >= 0) == (to >= 0)) continue;
        float t = from / (from - to);
        kept[total++] =
            (Corner){vec3_lerp(a.local, b.local, t), vec3_lerp(a.weights, b.weights, t)};
    }
    memcpy(corners, kept, (size_t)total * sizeof *kept);
    return total;
}

static void cut_triangle(Mark *mark, const Surface *surface, const Box *box, uint32_t first) {
    Triangle t = triangle_of(surface, first);
    if (vec3_dot(vec3_normalized(triangle_normal(&t)), box->normal) < 0.2f) return;
    Corner corners[MOST_CORNERS] = {{t.a, {1, 0, 0}}, {t.b, {0, 1, 0}}, {t.c, {0, 0, 1}}};
    int count = 3;
    for (int i = 0; i < count; i++) {
        Vec3 offset = vec3_sub(corners[i].local, box->center);
        corners[i].local =
            (Vec3){vec3_dot(offset, box->x) / box->radius, vec3_dot(offset, box->y) / box->radius,
                   vec3_dot(offset, box->normal) / box->depth};
    }
    for (int side = 0; side < 6; side++) count = clip_side(corners, count, side);
    for (int i = 2; i < count && mark->pieces.count < MOST_PIECES; i++)
        array_push(NULL, &mark->pieces, (Piece){first, {corners[0], corners[i - 1], corners[i]}});
}

static void cut_level(Mark *mark, const Scenery *scenery, Box box) {
    Surface surface = {.model = scenery->model};
    Bounds near = bounds_grown(bounds_of(box.center, box.center), 1.5f * box.radius + box.depth);
    for (uint32_t i = 0; i < scenery->chunks.count; i++) {
        const Chunk *chunk = &scenery->chunks.items[i];
        if (!bounds_overlap(chunk->bounds, near)) continue;
        for (uint32_t k = chunk->first; k < chunk->first + chunk->count; k++)
            cut_triangle(mark, &surface, &box, scenery->triangles.items[k]);
    }
}

// A shot lands on an actor's capsule, and not on its model. The mark goes on the model straight
// beneath, or else on the nearest triangle that faces the same way.
static void cut_actor(Mark *mark, const Surface *surface, Box box, float reach) {
    Cast cast = cast_begin((Ray){vec3_add_scaled(box.center, box.normal, reach),
                                 vec3_add_scaled(box.center, box.normal, -2 * reach), 0});
    bool hit = false;
    Vec3 nearest = box.center;
    float least = INFINITY;
    for (uint32_t i = 0; i < surface->model->indices.count; i += 3) {
        Triangle t = triangle_of(surface, i);
        if (vec3_dot(vec3_normalized(triangle_normal(&t)), box.normal) < 0.2f) continue;
        hit |= cast_triangle(&cast, &t);
        Vec3 middle = vec3_scale(vec3_add(vec3_add(t.a, t.b), t.c), 1.0f / 3);
        if (vec3_distance(middle, box.center) >= least) continue;
        least = vec3_distance(middle, box.center);
        nearest = middle;
    }
    box.center = hit ? cast_hit(&cast).position : nearest;
    for (uint32_t i = 0; i < surface->model->indices.count; i += 3)
        cut_triangle(mark, surface, &box, i);
}

static uint64_t key_of(const Decal *decal, const Model *model, uint32_t revision) {
    uint64_t key = hash_value(hash_value(HASH_START, decal->position), decal->normal);
    key = hash_u64(hash_value(key, decal->size), (uint64_t)decal->first_tick);
    return hash_u64(hash_u64(hash_u64(key, decal->actor.id), (uintptr_t)model), revision);
}

static Mark *find_mark(const Marks *marks, uint64_t key) {
    for (uint32_t i = 0; i < marks->cut.count; i++) {
        if (marks->cut.items[i].key == key) return &marks->cut.items[i];
    }
    return NULL;
}

static void add_pieces(Marks *marks, const Mark *mark, const Surface *surface, MarkVertex vertex) {
    for (uint32_t i = 0; i < mark->pieces.count; i++) {
        const Piece *piece = &mark->pieces.items[i];
        Triangle t = triangle_of(surface, piece->triangle);
        vertex.normal = vec3_normalized(triangle_normal(&t));
        for (int k = 0; k < 3; k++) {
            const Corner *corner = &piece->corners[k];
            vertex.position =
                vec3_add_scaled(vec3_add_scaled(t.a, vec3_sub(t.b, t.a), corner->weights.y),
                                vec3_sub(t.c, t.a), corner->weights.z);
            vertex.u = corner->local.x;
            vertex.v = corner->local.y;
            array_push(NULL, &marks->vertices, vertex);
        }
    }
}

// For a mark with nothing under it.
static void add_square(Marks *marks, const Box *box, MarkVertex vertex) {
    static const float CORNERS[6][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}};
    vertex.normal = box->normal;
    for (int i = 0; i < 6; i++) {
        vertex.u = CORNERS[i][0];
        vertex.v = CORNERS[i][1];
        vertex.position =
            vec3_add_scaled(vec3_add_scaled(box->center, box->x, vertex.u * box->radius), box->y,
                            vertex.v * box->radius);
        array_push(NULL, &marks->vertices, vertex);
    }
}

static MarkVertex look_of(const Decal *decal, const RenderContext *context, const Box *box) {
    float fade = minf(FADE_TICKS, (float)(decal->last_tick - decal->first_tick) / 4);
    LampLight lamps = lamps_at(context, vec3_add_scaled(box->center, box->normal, 0.4f));
    return (MarkVertex){
        .style = (float)decal->style,
        .luck = (float)(hash_value(HASH_START, decal->position) % 628) / 100,
        .color = color_to_linear(decal->color),
        .opacity =
            decal->color.a * minf((float)(decal->last_tick - context->world->tick) / fade, 1),
        .lamps = vec3_scale(lamps.color, 0.5f + 0.45f * vec3_dot(lamps.towards, box->normal))};
}

static void add_decal(Marks *marks, const Scene *scene, const Scenery *scenery,
                      const RenderContext *context, const Decal *decal) {
    const Actor *actor = actor_find(context->world, decal->actor);
    Pose pose = actor ? actor_pose_between(actor, context->blend) : (Pose){0};
    Vec3 position, normal;
    if (!decal_locate(context->world, decal, actor ? &pose : NULL, &position, &normal)) return;
    const Model *model = actor ? actor->traits.model : NULL;
    uint64_t key = hash_u64(key_of(decal, model, model ? model->revision : 0),
                            2 * (uint64_t)scenery->serial + (actor && actor_is_box(actor)));
    Mark *mark = find_mark(marks, key);
    if (mark) mark->wanted = true;

    Surface surface = {.model = scenery->model};
    if (actor) {
        const Showing *showing = &scene->showings.items[decal->actor.slot];
        if (!showing->copy) return;
        const Batch *batch = &scene->batches.all.items[showing->batch];
        const Instance *instance = &batch->copies[PASS_EYE].items[showing->copy - 1];
        surface = (Surface){
            batch->model, instance,
            instance->joints > 0 ? scene->poses.joints.items + (int)instance->joints - 1 : NULL,
            actor_hidden(actor)};
    } else if (!frustum_has_sphere(&context->frusta[PASS_EYE], position, decal->size)) {
        return;
    }
    Box box = box_at(position, normal, decal->size);
    if (!mark) {
        array_push(NULL, &marks->cut, (Mark){.key = key, .wanted = true});
        mark = &marks->cut.items[marks->cut.count - 1];
        if (actor) cut_actor(mark, &surface, box, actor->traits.radius);
        if (!actor) cut_level(mark, scenery, box);
    }
    MarkVertex vertex = look_of(decal, context, &box);
    if (mark->pieces.count == 0) add_square(marks, &box, vertex);
    add_pieces(marks, mark, &surface, vertex);
}

// A soft patch under each actor nearby sets it on the ground, even where the sun does not reach.
static void add_blobs(Marks *marks, const Scene *scene, const RenderContext *context) {
    for (uint32_t slot = 0, count = 0; slot < scene->showings.count && count < MOST_BLOBS; slot++) {
        if (!scene->showings.items[slot].stands_out) continue;
        const Actor *actor = actor_at(context->world, slot);
        Vec3 feet = vec3_lerp(actor->previous.position, actor->pose.position, context->blend);
        float nearness = 1 - vec3_distance(feet, context->viewpoint->eye) / BLOB_RANGE;
        if (nearness <= 0 || !actor->alive || !actor->traits.solid || actor_is_box(actor)) continue;
        count++;
        RayHit ground;
        if (!bvh_first_hit(context->irradiance->solid,
                           (Ray){vec3_raised(feet, 0.2f), vec3_raised(feet, -BLOB_HEIGHT), 0},
                           &ground))
            continue;
        Box box = box_at(vec3_add_scaled(ground.position, ground.normal, 0.025f), ground.normal,
                         3 * actor->traits.radius);
        float closeness = 1 - maxf(feet.y - ground.position.y, 0) / BLOB_HEIGHT;
        add_square(marks, &box,
                   (MarkVertex){.style = STYLE_BLOB,
                                .opacity = 0.5f * actor->traits.tint.a * closeness *
                                           minf(3 * nearness, 1)});
    }
}

static void drop_unwanted(Marks *marks) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < marks->cut.count; i++) {
        Mark mark = marks->cut.items[i];
        if (!mark.wanted) array_free(NULL, &mark.pieces);
        if (mark.wanted) marks->cut.items[kept++] = (Mark){mark.key, false, mark.pieces};
    }
    marks->cut.count = kept;
}

void marks_gather(Marks *marks, const Scene *scene, const Scenery *scenery,
                  const RenderContext *context) {
    const DecalArray *lists[] = {&context->world->decals, &context->frame->decals};
    marks->vertices.count = 0;
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        for (uint32_t i = 0; i < lists[list]->count; i++)
            add_decal(marks, scene, scenery, context, &lists[list]->items[i]);
    }
    add_blobs(marks, scene, context);
    drop_unwanted(marks);
}

void marks_free(Marks *marks) {
    drop_unwanted(marks);
    array_free(NULL, &marks->cut);
    array_free(NULL, &marks->vertices);
}
