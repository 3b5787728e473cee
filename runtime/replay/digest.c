#include "replay/digest.h"

#include "base/hash.h"
#include "sim/actor/actor.h"

void digest_add(Digest *digest, Aspect aspect, uint32_t id, uint64_t hash) {
    uint32_t share = (uint32_t)(hash_u64(hash, id) >> 32);
    digest->aspects[aspect].sum += share;
    digest->aspects[aspect].weighted += share * id;
}

// Far quicker than a true hash, and `digest_add` mixes it.
static uint64_t fold(Vec3 v) {
    uint32_t bits[3];
    memcpy(bits, &v, sizeof bits);
    return (bits[0] | (uint64_t)bits[1] << 32) + bits[2] * HASH_START;
}

Digest digest_world(const World *world) {
    Digest digest = {0};
    for (uint32_t slot = 0; slot < world->actors.count; slot++) {
        const Actor *actor = actor_at(world, slot);
        if (!actor->id) continue;
        const Motion *motion = motion_at(world, slot);
        uint64_t health;
        memcpy(&health, &actor->health, sizeof health);
        digest_add(&digest, ASPECT_PRESENCE, actor->id, 0);
        digest_add(&digest, ASPECT_HEALTH, actor->id, health);
        digest_add(&digest, ASPECT_GOAL, actor->id,
                   motion->intent + 4 * motion->status + 32 * (uint64_t)motion->goal.actor.id);
        digest_add(&digest, ASPECT_PLACE, actor->id,
                   fold(actor->pose.position) + 3 * fold(actor->forward));
    }
    for (uint32_t i = 0; i < world->projectiles.count; i++) {
        const Projectile *projectile = &world->projectiles.items[i];
        digest_add(&digest, ASPECT_PROJECTILES, projectile->source.id, fold(projectile->position));
    }
    return digest;
}

uint32_t digest_culprit(const Digest *a, const Digest *b, Aspect aspect, uint32_t last_id) {
    uint32_t sum = a->aspects[aspect].sum - b->aspects[aspect].sum,
             weighted = a->aspects[aspect].weighted - b->aspects[aspect].weighted;
    for (uint32_t id = 1; id <= last_id; id++) {
        if (sum * id == weighted) return id;
    }
    return 0;
}
