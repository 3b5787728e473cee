#include "sim/senses/doze.h"

#include "sim/actor/actor.h"
#include "sim/senses/sightings.h"

static bool sees(const World *world, uint32_t slot, ActorRef other) {
    const Sighting *sighting = sightings_find(world, slot, other);
    return sighting && sighting->visible;
}

// Each wakes once a second, in turn, in case a script has changed what no order touches.
void doze_begin(World *world, uint32_t slot, Doze *doze) {
    Actor *actor = actor_at(world, slot);
    int64_t turn = world->tick + TICK_RATE - (world->tick + actor->id) % TICK_RATE;
    if (turn < doze->until) doze->until = turn;
    doze->sees = doze->watched.id && sees(world, slot, doze->watched);
    doze->status = motion_at(world, slot)->status;
}

static bool has_veered(const Actor *actor, const Doze *doze) {
    Vec3 velocity = own_velocity(actor);
    float speed = vec3_length(velocity);
    return speed > STANDING_SPEED && velocity.x * doze->heading_x + velocity.z * doze->heading_z <=
                                         speed * doze->least_cosine;
}

bool doze_is_over(const World *world, uint32_t slot, const Doze *doze) {
    const Actor *actor = actor_at(world, slot);
    if (!motion_at(world, slot)->dozing || world->tick >= doze->until ||
        motion_at(world, slot)->status != doze->status ||
        (doze->minds_heading && has_veered(actor, doze)))
        return true;
    if (doze->watched.id) {
        const Actor *other = actor_find(world, doze->watched);
        if (!other || !other->alive || sees(world, slot, doze->watched) != doze->sees ||
            vec3_distance(actor->pose.position, other->pose.position) <= doze->near)
            return true;
    }
    return doze->minds_anyone && sightings_nearest(world, slot).id;
}
