#include "render/scene/lamps.h"

#include "sim/actor/actor.h"

#define WIDEST_SPREAD 0.25f

LampLight lamps_at(const RenderContext *context, Vec3 point) {
    LampLight baked = irradiance_probe(context->irradiance, point);
    return relight_probe(context->relight, context->irradiance, baked, point, NO_ACTOR);
}

// A door is lit as the side that the eye is on. Fails for a box that is not such a slab.
static bool face_towards_eye(const Actor *actor, Pose pose, Vec3 eye, Vec3 *point) {
    Vec3 size = actor->traits.box;
    float thinnest = minf(size.x, minf(size.y, size.z));
    if (2 * thinnest > maxf(size.x, size.z)) return false;
    Vec3 out = thinnest == size.x   ? (Vec3){1, 0, 0}
               : thinnest == size.z ? (Vec3){0, 0, 1}
                                    : (Vec3){0, 1, 0};
    out = quat_rotate(pose.rotation, out);
    Vec3 middle = vec3_raised(pose.position, size.y / 2);
    float side = vec3_dot(out, vec3_sub(eye, middle)) < 0 ? -1 : 1;
    *point = vec3_add_scaled(middle, out, side * (thinnest / 2 + SURFACE_LIFT));
    return true;
}

// From points round its middle, so that it crosses the edge of a shadow by degrees.
static LampLight round_about(const RenderContext *context, LampLight baked, Vec3 middle,
                             uint32_t slot) {
    static const Vec3 WAYS[] = {
        {0.9f, 0.5f, 0.3f}, {-0.3f, -0.5f, 0.9f}, {-0.9f, 0.5f, -0.3f}, {0.3f, -0.5f, -0.9f}};
    const Actor *actor = actor_at(context->world, slot);
    float spread = actor_is_box(actor) ? 0 : minf(0.6f * actor->traits.radius, WIDEST_SPREAD);
    LampLight sum = {0};
    float total = 1e-6f;
    for (size_t i = 0; i < COUNT_OF(WAYS); i++) {
        Vec3 point = vec3_add_scaled(middle, WAYS[i], spread);
        LampLight light = relight_probe(context->relight, context->irradiance, baked, point, slot);
        sum.color = vec3_add_scaled(sum.color, light.color, 0.25f);
        sum.towards = vec3_add_scaled(sum.towards, light.towards, luminance(light.color));
        total += luminance(light.color);
    }
    return (LampLight){sum.color, vec3_scale(sum.towards, 1 / total)};
}

LampLight lamps_on_actor(const RenderContext *context, uint32_t slot, Pose pose, bool crowded) {
    const Actor *actor = actor_at(context->world, slot);
    Vec3 middle = vec3_raised(pose.position, maxf(actor->traits.height / 2, 0.5f));
    bool relit = context->relight->pools.count > 0;
    Vec3 face;
    if (relit && actor_is_shutter(actor) &&
        face_towards_eye(actor, pose, context->viewpoint->eye, &face))
        return lamps_at(context, face);
    LampLight baked = crowded ? irradiance_nearest(context->irradiance, middle)
                              : irradiance_probe(context->irradiance, middle);
    if (!relit) return baked;
    middle = vec3_raised(pose.position, actor->traits.height / 2);
    return crowded ? relight_probe(context->relight, context->irradiance, baked, middle, slot)
                   : round_about(context, baked, middle, slot);
}
