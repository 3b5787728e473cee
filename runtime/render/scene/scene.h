// Turns the world into lists to draw: copies of models, sprites and lights. What no pass can see is
// left out before it is posed, and what looks small is drawn coarsely. Nothing here needs OpenGL.
#pragma once

#include "render/scene/context.h"
#include "render/scene/morph_weights.h"
#include "render/scene/poses.h"

// A capsule that faces the eye, as sprite.vert reads it.
typedef struct {
    Vec3 from;
    float radius;
    Vec3 to;
    float lumps; // 0 if it glows
    Vec3 color;
    float opacity;
    float distance;
} Sprite;

// A copy of a model that is seen through, in whole or in part.
typedef struct {
    Instance instance;
    uint32_t batch;
    float fade; // 0 if only its blended materials are; the rest are then among the batch's copies
    bool held;
    float distance; // by which it is sorted: less than 0 if it is held
} BlendedCopy;

// What became of an actor.
typedef struct {
    const Effect *flash;
    uint32_t batch,
        copy; // the copy is counted from 1 in PASS_EYE, and is 0 unless it is seen in full detail
    bool stands_out; // it is seen, and not as part of a crowd
} Showing;

typedef struct {
    Model cube, capsule; // for what has no model of its own
    Batches batches;
    Poses poses;
    WeightArray weights;
    ARRAY(const HiddenNodes *) hidings;
    ARRAY(struct VisibleActor) visible;
    ARRAY(struct Tally) tallies; // by batch
    ARRAY(Showing) showings;     // by slot
    ARRAY(BlendedCopy) blended;
    ARRAY(Sprite) sprites;
    uint32_t particles;        // sprites and chips
    Light lights[MOST_LIGHTS]; // those that matter most, the first most of all
    uint32_t light_count;
} Scene;

void scene_init(Scene *scene);
void scene_free(Scene *scene);

// Starts afresh with the actors and what is held, but not the actor that the camera is inside.
void scene_gather(Scene *scene, const RenderContext *context);

// Adds a model at rest, if it can be seen.
void scene_add_model(Scene *scene, const RenderContext *context, const Model *model,
                     Instance instance);
void scene_add_light(Scene *scene, const RenderContext *context, Light light);

// From 0 when it begins to 1 when it ends, or outside those if it is not showing.
float effect_progress(const RenderContext *context, const Effect *effect);

// NULL if it hides nothing.
static inline const HiddenNodes *instance_hidden(const Scene *scene, const Instance *instance) {
    return instance->hiding ? scene->hidings.items[instance->hiding - 1] : NULL;
}

static inline Vec3 instance_point(const Instance *instance, Vec3 point) {
    Vec3 size = instance->scale, scaled = {point.x * size.x, point.y * size.y, point.z * size.z};
    return vec3_add(instance->position, quat_rotate(instance->rotation, scaled));
}
