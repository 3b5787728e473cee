#include "sim/query/zones.h"

#include "content/model/skeleton.h"
#include "math/rotations.h"
#include "math/transforms.h"
#include "sim/actor/actor.h"
#include "sim/animation/animation.h"
#include "sim/animation/hidden_nodes.h"
#include "sim/animation/ragdoll_pose.h"

#include <string.h>

#define LEANING 0.2f // a share of its size

static size_t size_of_zones(uint32_t count) {
    return sizeof(Zones) + count * sizeof(Zone);
}

const BoneShapes *zones_shapes(const World *world, const Actor *actor) {
    return bone_shapes_of(&world->resources->bone_shapes, actor->traits.model);
}

void zones_set(World *world, uint32_t slot, const Zone *zones, uint32_t count) {
    Actor *actor = actor_at(world, slot);
    if (actor->zones) {
        actor->zones =
            arena_resize(world->arena, actor->zones, size_of_zones(actor->zones->count), 0);
        grid_remove(world->zoned, slot);
    }
    bool unnamed = !zones && actor_is_limp(actor) && (actor->alive || actor->traits.solid);
    if (!zones && !unnamed) return;
    const BoneShapes *shapes = zones_shapes(world, actor);
    if (!shapes->all.count) return;
    actor->zones = arena_alloc(world->arena, size_of_zones(count));
    actor->zones->center = shapes->center;
    actor->zones->radius = shapes->radius;
    actor->zones->count = count;
    actor->zones->unnamed = unnamed;
    if (zones) memcpy(actor->zones->items, zones, count * sizeof *zones);
    actor_moved(world, slot);
}

void zones_follow_ragdoll(World *world, uint32_t slot) {
    const Zones *zones = actor_at(world, slot)->zones;
    if (!zones || zones->unnamed) zones_set(world, slot, NULL, 0);
}

const char *zone_standard_name(uint32_t zone) {
    static const char *const NAMES[FIRST_OWN_ZONE] = {
        [ZONE_BODY] = "body",         [ZONE_HEAD] = "head",
        [ZONE_LEFT_ARM] = "left_arm", [ZONE_RIGHT_ARM] = "right_arm",
        [ZONE_LEFT_LEG] = "left_leg", [ZONE_RIGHT_LEG] = "right_leg"};
    return zone < FIRST_OWN_ZONE ? NAMES[zone] : NULL;
}

const char *zone_name(const Actor *actor, uint32_t zone) {
    bool own = actor->zones && zone - FIRST_OWN_ZONE < actor->zones->count;
    return own ? actor->zones->items[zone - FIRST_OWN_ZONE].name : zone_standard_name(zone);
}

float zone_damage_by_name(const Actor *actor, const char *name) {
    for (uint32_t i = 0; name && actor->zones && i < actor->zones->count; i++) {
        if (strcmp(actor->zones->items[i].name, name) == 0) return actor->zones->items[i].damage;
    }
    return 1;
}

float zone_damage(const Actor *actor, uint32_t zone) {
    return zone_damage_by_name(actor, zone_name(actor, zone));
}

static uint32_t own_zone_at(const Zones *zones, uint32_t node) {
    for (uint32_t i = 0; i < zones->count; i++) {
        if (zones->items[i].node == node) return FIRST_OWN_ZONE + i;
    }
    return 0;
}

static uint32_t standard_zone_at(const Model *model, uint32_t node) {
    static const struct {
        HumanBone first, last;
        uint32_t zone;
    } LIMBS[] = {{BONE_HEAD, BONE_HEAD, ZONE_HEAD},
                 {BONE_LEFT_UPPER_ARM, BONE_LEFT_HAND, ZONE_LEFT_ARM},
                 {BONE_RIGHT_UPPER_ARM, BONE_RIGHT_HAND, ZONE_RIGHT_ARM},
                 {BONE_LEFT_UPPER_LEG, BONE_LEFT_TOES, ZONE_LEFT_LEG},
                 {BONE_RIGHT_UPPER_LEG, BONE_RIGHT_TOES, ZONE_RIGHT_LEG}};
    for (size_t i = 0; i < COUNT_OF(LIMBS); i++) {
        for (HumanBone bone = LIMBS[i].first; bone <= LIMBS[i].last; bone++) {
            if (humanoid_node(&model->humanoid, bone) == node) return LIMBS[i].zone;
        }
    }
    return 0;
}

// The actor's own zones come before the standard ones, so that one can cover a whole upper body.
// Of its own, that of a mesh comes before that of a bone, and a lower node before a higher.
uint32_t zone_of_shape(const Actor *actor, const BoneShape *shape) {
    const Model *model = actor->traits.model;
    if (actor_hides(actor, shape->mesh)) return 0;
    if (!model->nodes.count) return ZONE_BODY;
    const ModelNode *nodes = model->nodes.items;
    uint32_t own = 0, standard = 0;
    for (uint32_t at = shape->mesh; !own && !node_is_within(model, shape->node, at);
         at = nodes[at].parent)
        own = own_zone_at(actor->zones, at);
    for (uint32_t at = shape->node; !own; at = nodes[at].parent) {
        own = own_zone_at(actor->zones, at);
        if (!standard) standard = standard_zone_at(model, at);
        if (at == 0) break;
    }
    return own ? own : standard ? standard : ZONE_BODY;
}

static const Affine *pose_of(const World *world, const Actor *actor) {
    return actor->traits.model->joints.count ? animation_pose(&world->resources->poser, actor, 0)
                                             : NULL;
}

Vec3 zones_middle(const World *world, const Actor *actor) {
    if (!actor->zones) return actor_shape(actor).center;
    const BoneShapes *shapes = zones_shapes(world, actor);
    const Affine *pose = pose_of(world, actor);
    Affine largest = {0};
    bool of_body = false;
    for (uint32_t i = 0; i < shapes->all.count; i++) {
        Affine box = bone_shape_box(&shapes->all.items[i], pose);
        uint32_t zone = zone_of_shape(actor, &shapes->all.items[i]);
        if (!zone || (of_body && zone != ZONE_BODY)) continue;
        if (of_body == (zone == ZONE_BODY) &&
            fabsf(affine_volume(&box)) <= fabsf(affine_volume(&largest)))
            continue;
        largest = box;
        of_body = zone == ZONE_BODY;
    }
    return actor_point(actor, vec3_scale(largest.origin, actor->traits.scale));
}

// Most shapes are far from the line.
static bool passes_near(const Cast *cast, const BoneShape *shape, const Affine *node) {
    Vec3 center = node ? affine_point(node, shape->center) : shape->center;
    float stretch = node ? maxf(vec3_dot(node->x, node->x),
                                maxf(vec3_dot(node->y, node->y), vec3_dot(node->z, node->z)))
                         : 1;
    float reach = sqrtf(stretch * vec3_dot(shape->half, shape->half)) + cast->radius;
    Vec3 off_line = vec3_cross(vec3_sub(center, cast->origin), cast->direction);
    return vec3_dot(off_line, off_line) <= reach * reach;
}

// Each slab is widened by the cast's radius. A cast that starts inside hits at distance 0.
static bool cast_slabs(Cast *cast, const BoneShape *shape, const Affine *box) {
    Affine to_cube;
    if (!affine_invert(box, &to_cube)) return false;
    Vec3 origin = vec3_sub(cast->origin, box->origin), entered = vec3_scale(cast->direction, -1);
    float enter = 0, leave = cast->reach;
    for (int k = 0; k < SHAPE_SLABS; k++) {
        Vec3 normal = {vec3_dot(to_cube.x, SLAB_NORMALS[k]), vec3_dot(to_cube.y, SLAB_NORMALS[k]),
                       vec3_dot(to_cube.z, SLAB_NORMALS[k])};
        float margin = cast->radius * vec3_length(normal), at = vec3_dot(normal, origin);
        float low = shape->low[k] - margin - at, high = shape->high[k] + margin - at;
        float rate = vec3_dot(normal, cast->direction);
        if (rate == 0 && (low > 0 || high < 0)) return false;
        if (rate == 0) continue;
        float near = (rate > 0 ? low : high) / rate;
        if (near > enter) entered = vec3_scale(normal, rate > 0 ? -1 : 1);
        enter = maxf(enter, near);
        leave = minf(leave, (rate > 0 ? high : low) / rate);
        if (enter > leave) return false;
    }
    cast->reach = enter;
    cast->normal = vec3_normalized(entered);
    return true;
}

static Bounds bounds_of_playing(const BoneShapes *shapes, const Model *model,
                                const Playing *playing) {
    return playing->clip ? shapes->clips.items[playing->clip - model->clips.items] : shapes->rest;
}

// Room for the body to twist and lean.
static Bounds loosened(Bounds bounds) {
    Vec3 furthest = vec3_max(bounds.max, vec3_scale(bounds.min, -1));
    float across = maxf(furthest.x, furthest.z);
    Bounds square = {{-across, bounds.min.y, -across}, {across, bounds.max.y, across}};
    return bounds_grown(square, LEANING * maxf(across, bounds.max.y - bounds.min.y));
}

// Answers from the bounds of what it is playing, which is much quicker than posing it.
static bool may_hit(const Cast *local, const Actor *actor, const BoneShapes *shapes) {
    const Animator *animator = actor->animator ? actor->animator : &(Animator){0};
    const Layer *whole = &animator->layers[0], *upper = &animator->layers[1];
    if (animator->reach_count || animator->ragdoll || whole->now.root_motion || upper->now.clip ||
        upper->fade_left > 0 || (whole->fade_left > 0 && whole->before.root_motion))
        return true;
    Bounds bounds = bounds_of_playing(shapes, actor->traits.model, &whole->now);
    if (whole->fade_left > 0)
        bounds =
            bounds_union(bounds, bounds_of_playing(shapes, actor->traits.model, &whole->before));
    if (whole->fade_left > 0 || animator->gaze_ticks || actor->traits.plants_feet)
        bounds = loosened(bounds);
    bounds = bounds_grown(bounds, local->radius);
    Cast line = *local;
    line.radius = 0;
    return cast_shape(&line,
                      &(Shape){SHAPE_BOX, bounds_center(bounds),
                               vec3_scale(vec3_sub(bounds.max, bounds.min), 0.5f), QUAT_IDENTITY});
}

// Gives the zone that it hits, or 0.
static uint32_t cast_zones(const World *world, const Actor *actor, Cast *cast) {
    const BoneShapes *shapes = zones_shapes(world, actor);
    Quat to_model = quat_inverse(actor->pose.rotation);
    float shrink = 1 / actor->traits.scale;
    Vec3 offset = vec3_sub(cast->origin, actor->pose.position);
    Cast local = {.origin = vec3_scale(quat_rotate(to_model, offset), shrink),
                  .direction = quat_rotate(to_model, cast->direction),
                  .radius = cast->radius * shrink,
                  .reach = cast->reach * shrink};
    if (!shapes->all.count || !may_hit(&local, actor, shapes)) return 0;
    const Affine *pose = pose_of(world, actor);
    uint32_t nearest = 0;
    for (uint32_t i = 0; i < shapes->all.count; i++) {
        const BoneShape *shape = &shapes->all.items[i];
        if (!passes_near(&local, shape, pose ? &pose[shape->node] : NULL)) continue;
        Affine box = bone_shape_box(shape, pose);
        Cast tried = local;
        uint32_t zone = cast_slabs(&tried, shape, &box) ? zone_of_shape(actor, shape) : 0;
        if (!zone) continue;
        local = tried;
        nearest = zone;
    }
    if (!nearest) return 0;
    cast->reach = local.reach * actor->traits.scale;
    cast->normal = quat_rotate(actor->pose.rotation, local.normal);
    return nearest;
}

bool zones_first_hit(const World *world, Ray ray, GridFilter *filter, const void *context,
                     RayHit *hit, uint32_t *slot) {
    GridHitArray *near = &world->resources->grid_hits;
    grid_all_hits(world->zoned, ray, filter, context, near);
    if (!near->count) return false;
    Cast cast = cast_begin(ray);
    uint32_t nearest = 0;
    for (uint32_t i = 0; i < near->count && near->items[i].distance <= cast.reach; i++) {
        uint32_t zone = cast_zones(world, actor_at(world, near->items[i].item), &cast);
        if (!zone) continue;
        nearest = zone;
        *slot = near->items[i].item;
    }
    if (!nearest) return false;
    *hit = cast_hit(&cast);
    hit->zone = actor_at(world, *slot)->zones->unnamed ? 0 : nearest;
    return true;
}
