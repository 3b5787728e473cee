#include "sim/refit.h"

#include "content/model/skeleton.h"
#include "content/variant/variant.h"
#include "sim/actor_lifecycle.h"
#include "sim/animation/animation.h"
#include "sim/animation/hidden_nodes.h"
#include "sim/bodies/bodies.h"
#include "sim/movement/movement.h"
#include "sim/query/ground.h"
#include "sim/ragdoll/ragdoll.h"

#include <string.h>

#define UNMOVED 0.05f

static NavSize size_of(const Actor *actor) {
    return actor->traits.movement == MOVEMENT_WALK
               ? (NavSize){actor->traits.radius, actor->traits.height}
               : DEFAULT_SIZE;
}

static bool find_ground(Level *level, const Actor *actor, Vec3 *ground) {
    NavMesh *mesh = level_navmesh(level, size_of(actor));
    NavPoint point;
    bool found = level_snap_to_navmesh(level, mesh, actor->pose.position, GOAL_DROP, &point);
    for (int reach = 4; !found && reach < 2 * (int)WORLD_REACH; reach *= 4)
        found = navmesh_nearest(mesh, actor->pose.position, (float)reach, ANY_ISLAND, &point);
    if (found) *ground = level_settle(level, point.position);
    return found;
}

// A walker is always on its navmesh. A character or a prop need not be, so it moves only if the
// ground nearest to it has.
static void put_back(World *world, uint32_t slot, Level *level) {
    const Actor *actor = actor_at(world, slot);
    Movement movement = actor->traits.movement;
    Vec3 before = actor->pose.position, after;
    if (movement == MOVEMENT_NONE || actor->held || ground_is_deck_under(world, before)) return;
    if (movement == MOVEMENT_FLY && !level_encloses(level, actor_shape(actor).center)) return;
    if (!find_ground(level, actor, &after)) return;
    if (movement != MOVEMENT_WALK && movement != MOVEMENT_FLY)
        find_ground(world_level(world), actor, &before);
    if (vec3_distance(before, after) < UNMOVED) return;
    float lift = movement == MOVEMENT_BODY ? maxf(actor->pose.position.y - before.y, 0) : 0;
    actor_teleport(world, slot, vec3_raised(after, lift));
}

void refit_level(World *world, Level *level) {
    Resources *resources = world->resources;
    actors_sweep(world);
    bodies_forget(world);
    level->serial = resources->level->serial + 1;
    bool reshaped = level->geometry.hash != resources->level->geometry.hash;
    level_inherit(level, resources->level);
    for (uint32_t i = 0; i < world->order.count; i++) {
        uint32_t slot = world->order.items[i];
        if (reshaped) put_back(world, slot, level);
        movement_displace(world, slot);
        motion_at(world, slot)->resting = false;
    }
    world->doors.count = 0;
    world->doors_stale = true;
    level_free(resources->level);
    resources->level = level;
    physics_set_level(resources->physics, geometry_triangles(&level->geometry));
}

static void find_clip(Playing *playing, const Model *model) {
    const Clip *old = playing->clip;
    playing->clip = NULL;
    for (uint32_t i = 0; old && !playing->clip && i < model->clips.count; i++) {
        if (strcmp(model->clips.items[i].name, old->name) == 0)
            playing->clip = &model->clips.items[i];
    }
}

static bool find_node(uint32_t *index, const Model *former, const Model *model) {
    uint32_t node = node_named(model, former->nodes.items[*index].name);
    if (node != NO_NODE) *index = node;
    return node != NO_NODE;
}

static void refit_animator(Animator *animator, const Model *former, const Model *model) {
    for (size_t i = 0; i < COUNT_OF(animator->layers); i++) {
        Layer *layer = &animator->layers[i];
        if (!layer->end) continue;
        find_clip(&layer->now, model);
        find_clip(&layer->before, model);
        if (i > 0 && !find_node(&layer->first, former, model)) {
            *layer = (Layer){.turns = layer->turns + 1};
        } else {
            layer->end = i > 0 ? model->nodes.items[layer->first].end : model->nodes.count;
        }
    }
    int kept = 0;
    for (int i = 0; i < animator->attachment_count; i++) {
        if (find_node(&animator->attachments[i].node, former, model))
            animator->attachments[kept++] = animator->attachments[i];
    }
    animator->attachment_count = kept;
}

static void refit_actor(World *world, uint32_t slot, const Model *former) {
    const Actor *actor = actor_at(world, slot);
    refit_animator(actor->animator, former, actor->traits.model);
    animation_refit(world, slot, former);
    actor_refit_hidden(world, slot, former);
    ragdoll_refit(world, slot);
}

void refit_models(World *world) {
    for (uint32_t slot = 0; slot < world->actors.count; slot++) {
        const Actor *actor = actor_at(world, slot);
        const Model *former =
            actor->animator ? model_cache_former(&world->resources->models, actor->traits.model)
                            : NULL;
        if (former) refit_actor(world, slot, former);
    }
}

void refit_variant(World *world, uint32_t slot, const Model *model) {
    Actor *actor = actor_at(world, slot);
    const Model *former = actor->traits.model;
    if (model == former || !actor->animator || !models_share_file(model, former)) return;
    actor->traits.model = model;
    refit_actor(world, slot, former);
}
