// Hit zones: rays meet shapes that follow an actor's pose, in place of its capsule.
#pragma once

#include "sim/state/state.h"

// A hit's zone is 0 for none, one of these, or FIRST_OWN_ZONE plus an index into the actor's own.
enum {
    ZONE_BODY = 1,
    ZONE_HEAD,
    ZONE_LEFT_ARM,
    ZONE_RIGHT_ARM,
    ZONE_LEFT_LEG,
    ZONE_RIGHT_LEG,
    FIRST_OWN_ZONE
};

// Copies the list, whose nodes are those of the actor's model. NULL takes its zones away.
void zones_set(World *world, uint32_t slot, const Zone *zones, uint32_t count);
// For when it goes limp or gets up. One that is down is hit as it lies, even without zones.
void zones_follow_ragdoll(World *world, uint32_t slot);

// The name of a standard zone, or NULL.
const char *zone_standard_name(uint32_t zone);
// NULL for none.
const char *zone_name(const Actor *actor, uint32_t zone);
// What damage there is multiplied by.
float zone_damage(const Actor *actor, uint32_t zone);
float zone_damage_by_name(const Actor *actor, const char *name);

// The actor must have zones. The shapes last until the next call.
const BoneShapes *zones_shapes(const World *world, const Actor *actor);
// 0 if the shape is hidden.
uint32_t zone_of_shape(const Actor *actor, const BoneShape *shape);

// A point to aim at, within what rays hit: the largest shape of its body, or its capsule's middle.
Vec3 zones_middle(const World *world, const Actor *actor);

// The nearest hit on an actor that has zones. Only those that the ray comes near are posed.
bool zones_first_hit(const World *world, Ray ray, GridFilter *filter, const void *context,
                     RayHit *hit, uint32_t *slot);
