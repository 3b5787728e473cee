// What C keeps of one actor, as named fields. Whatever is worked out from these, such as its route
// and its rigid body, is worked out again on the first tick after a load.
#include "bindings/save/hidden_nodes.h"
#include "bindings/save/posing.h"
#include "bindings/save/ragdoll.h"
#include "bindings/save/riding.h"
#include "bindings/save/saves.h"
#include "sim/actor/actor.h"
#include "sim/animation/animation.h"
#include "sim/animation/sockets.h"
#include "sim/world.h"

#include <stdio.h>
#include <string.h>

#define FASTEST 1000.0f
enum { LONGEST_LEAP = 6000, LONGEST_COUNT = 1 << 30 };

static void visit_pose(Fields *fields, Actor *actor) {
    Quat *q = &actor->pose.rotation;
    visit_vec3(fields, "position", &actor->pose.position, WORLD_REACH);
    visit_float(fields, "rotation_x", &q->x, -2, 2);
    visit_float(fields, "rotation_y", &q->y, -2, 2);
    visit_float(fields, "rotation_z", &q->z, -2, 2);
    visit_float(fields, "rotation_w", &q->w, -2, 2);
    visit_float(fields, "yaw", &actor->yaw, -360, 360);
    visit_vec3(fields, "forward", &actor->forward, 2);
    if (!fields->loading) return;
    bool sound = fabsf(q->x * q->x + q->y * q->y + q->z * q->z + q->w * q->w - 1) < 0.01f &&
                 fabsf(vec3_length(actor->forward) - 1) < 0.01f;
    bool may_tilt = actor->traits.movement == MOVEMENT_BODY;
    if (!sound || (!may_tilt && (q->x != 0 || q->z != 0))) actor_set_yaw(actor, actor->yaw);
    actor->previous = actor->pose;
}

static void visit_life(Fields *fields, Actor *actor) {
    visit_flag(fields, "alive", &actor->alive);
    visit_flag(fields, "grounded", &actor->grounded);
    visit_vec3(fields, "velocity", &actor->velocity, FASTEST);
    visit_vec3(fields, "home", &actor->home, WORLD_REACH);
    visit_double(fields, "health", &actor->health, 0, actor->traits.health);
    actor->hurt_tick = visit_whole(fields, "hurt_tick", actor->hurt_tick, INT32_MIN, LATEST_TICK);
    // Its type may have been given health since.
    if (fields->loading && actor->alive && actor->health == 0) actor->health = actor->traits.health;
}

static void visit_intent(Fields *fields, Motion *motion) {
    static const char *const intents[] = {[INTENT_NONE] = "none",
                                          [INTENT_GOAL] = "goal",
                                          [INTENT_DIRECTION] = "direction",
                                          [INTENT_TURN] = "turn",
                                          NULL};
    static const char *const statuses[] = {
        [MOVE_IDLE] = "idle",       [MOVE_MOVING] = "moving",
        [MOVE_ARRIVED] = "arrived", [MOVE_UNREACHABLE] = "unreachable",
        [MOVE_STUCK] = "stuck",     NULL};
    motion->intent = (Intent)visit_choice(fields, "intent", (int)motion->intent, intents);
    motion->status = (MoveStatus)visit_choice(fields, "status", (int)motion->status, statuses);
    visit_actor(fields, "goal_actor", &motion->goal.actor);
    visit_vec3(fields, "goal", &motion->goal.point, WORLD_REACH);
    visit_vec3(fields, "direction", &motion->direction, 1);
    visit_float(fields, "speed", &motion->speed, -1, FASTEST_ACTOR);
    visit_float(fields, "within", &motion->within, -1, WORLD_REACH);
    visit_flag(fields, "facing", &motion->facing);
    visit_actor(fields, "face_actor", &motion->face.actor);
    visit_vec3(fields, "face", &motion->face.point, WORLD_REACH);
}

static void visit_progress(Fields *fields, Motion *motion) {
    visit_flag(fields, "turning", &motion->turning);
    visit_flag(fields, "resting", &motion->resting);
    visit_vec3(fields, "drive", &motion->drive, FASTEST);
    visit_vec3(fields, "spin", &motion->spin, FASTEST);
    visit_vec3(fields, "progress_from", &motion->progress_from, WORLD_REACH);
    visit_float(fields, "nearest", &motion->nearest, 0, INFINITY);
    motion->progress_ticks =
        (int)visit_whole(fields, "progress_ticks", motion->progress_ticks, 0, LONGEST_COUNT);
    motion->yield_ticks =
        (int)visit_whole(fields, "yield_ticks", motion->yield_ticks, 0, LONGEST_COUNT);
    Leap *leap = &motion->leap;
    if (!fields_enter(fields, "leap", leap->ticks != 0)) return;
    visit_vec3(fields, "from", &leap->from, WORLD_REACH);
    visit_vec3(fields, "to", &leap->to, WORLD_REACH);
    leap->ticks = (int)visit_whole(fields, "ticks", leap->ticks, 1, LONGEST_LEAP);
    leap->done = (int)visit_whole(fields, "done", leap->done, 0, leap->ticks - 1);
    visit_flag(fields, "steep", &leap->steep);
    leap->hurdle = (uint8_t)visit_whole(fields, "hurdle", leap->hurdle, 0, UINT8_MAX);
    fields_leave(fields);
}

static void visit_sightings(Fields *fields, World *world, Awareness *awareness) {
    bool type_keeps_all = awareness->keeps_all;
    visit_flag(fields, "selective", &awareness->selective);
    visit_flag(fields, "keeps_all", &awareness->keeps_all);
    awareness->keeps_all |= type_keeps_all;
    if (!fields_enter(fields, "sightings", awareness->sightings.count != 0)) return;
    for (uint32_t i = 0, last = 0; fields_enter_item(fields, i, awareness->sightings.count); i++) {
        Sighting sighting = fields->loading ? (Sighting){0} : awareness->sightings.items[i];
        visit_actor(fields, "actor", &sighting.actor);
        visit_vec3(fields, "position", &sighting.position, WORLD_REACH);
        sighting.tick = visit_whole(fields, "tick", sighting.tick, 0, LATEST_TICK);
        visit_flag(fields, "visible", &sighting.visible);
        fields_leave(fields);
        if (!fields->loading || sighting.actor.id <= last) continue;
        array_push(world->arena, &awareness->sightings, sighting);
        last = sighting.actor.id;
    }
    fields_leave(fields);
}

static void visit_touches(Fields *fields, World *world, Awareness *awareness) {
    if (!fields_enter(fields, "touching", awareness->touching.count != 0)) return;
    for (uint32_t i = 0, last = 0; fields_enter_item(fields, i, awareness->touching.count); i++) {
        ActorRef other = fields->loading ? (ActorRef){0} : awareness->touching.items[i];
        visit_actor(fields, "actor", &other);
        fields_leave(fields);
        if (!fields->loading || other.id <= last) continue;
        array_push(world->arena, &awareness->touching, other);
        last = other.id;
    }
    fields_leave(fields);
}

static void visit_playing(Fields *fields, const char *key, Playing *playing, const Model *model) {
    if (!fields_enter(fields, key, playing->clip != NULL)) return;
    const char *name = visit_text(fields, "clip", playing->clip ? playing->clip->name : NULL);
    for (uint32_t i = 0; name && !playing->clip && i < model->clips.count; i++) {
        if (strcmp(model->clips.items[i].name, name) == 0) playing->clip = &model->clips.items[i];
    }
    if (name && !playing->clip) fields_lose(fields, "clip", name);
    visit_double(fields, "seconds", &playing->seconds, 0, 1e12);
    visit_float(fields, "speed", &playing->speed, 0, 1000);
    visit_float(fields, "pace", &playing->pace, 0, 1e6f);
    visit_flag(fields, "loop", &playing->loop);
    visit_flag(fields, "started", &playing->started);
    visit_flag(fields, "root_motion", &playing->root_motion);
    visit_flag(fields, "short_named", &playing->short_named);
    fields_leave(fields);
}

static void visit_markers(Fields *fields, Layer *layer) {
    if (!fields_enter(fields, "markers", layer->marker_count != 0)) return;
    for (uint32_t i = 0;
         i < MOST_MARKERS && fields_enter_item(fields, i, (uint32_t)layer->marker_count); i++) {
        Marker *marker = &layer->markers[i];
        const char *name = visit_text(fields, "name", marker->name);
        visit_float(fields, "seconds", &marker->seconds, 0, 1e6f);
        fields_leave(fields);
        if (!fields->loading) continue;
        snprintf(marker->name, sizeof marker->name, "%s", name ? name : "");
        layer->marker_count++;
    }
    fields_leave(fields);
}

static void visit_layer(Fields *fields, World *world, uint32_t slot, bool upper) {
    const Actor *actor = actor_at(world, slot);
    const Model *model = actor->traits.model;
    Layer layer = fields->loading ? (Layer){0} : actor->animator->layers[upper];
    if (!fields_enter(fields, upper ? "upper" : "whole", layer.end != 0)) return;
    const ModelNode *root = upper ? visit_socket(fields, model, layer.first) : NULL;
    visit_playing(fields, "now", &layer.now, model);
    visit_playing(fields, "before", &layer.before, model);
    visit_float(fields, "fade", &layer.fade, 0, 1000);
    visit_float(fields, "fade_left", &layer.fade_left, 0, layer.fade);
    layer.turns = (uint32_t)visit_whole(fields, "turns", layer.turns, 0, UINT32_MAX);
    visit_markers(fields, &layer);
    fields_leave(fields);
    if (!fields->loading || (upper && !root)) return;
    if (upper) layer.now.root_motion = layer.before.root_motion = false;
    animation_play(world, slot, &(PlayRequest){.root = root});
    layer.first = actor->animator->layers[upper].first;
    layer.end = actor->animator->layers[upper].end;
    actor->animator->layers[upper] = layer;
}

static void visit_attachments(Fields *fields, World *world, uint32_t slot) {
    const Actor *actor = actor_at(world, slot);
    uint32_t count = fields->loading ? 0 : (uint32_t)actor->animator->attachment_count;
    if (!fields_enter(fields, "attachments", count != 0)) return;
    for (uint32_t i = 0; i < MOST_ATTACHMENTS && fields_enter_item(fields, i, count); i++) {
        Attachment attachment = fields->loading ? (Attachment){0} : actor->animator->attachments[i];
        visit_model(fields, "model", &attachment.model);
        const ModelNode *socket = visit_socket(fields, actor->traits.model, attachment.node);
        Transform placement =
            attachment.placement ? *attachment_placement(actor->animator, (int)i) : (Transform){0};
        bool placed = visit_placement(fields, &placement, attachment.placement != 0);
        fields_leave(fields);
        if (fields->loading && socket)
            socket_attach(world, slot, attachment.model, socket, placed ? &placement : NULL);
    }
    fields_leave(fields);
}

static void visit_animation(Fields *fields, World *world, uint32_t slot) {
    const Actor *actor = actor_at(world, slot);
    if (!actor->traits.model || !fields_enter(fields, "animation", actor->animator != NULL)) return;
    Animator *animator = animator_for(world, slot);
    visit_layer(fields, world, slot, false);
    visit_layer(fields, world, slot, true);
    visit_attachments(fields, world, slot);
    visit_posing(fields, world, slot);
    visit_hidden_nodes(fields, world, slot);
    visit_ragdoll(fields, world, slot);
    bool upper_last = animator->latest;
    visit_flag(fields, "upper_last", &upper_last);
    animator->latest = upper_last;
    fields_leave(fields);
}

static void visit_body(Fields *fields, uint32_t slot) {
    World *world = world_of(fields->L);
    visit_parent(fields, world, slot);
    visit_pose(fields, actor_at(world, slot));
    visit_life(fields, actor_at(world, slot));
    visit_intent(fields, motion_at(world, slot));
    visit_progress(fields, motion_at(world, slot));
    visit_riding(fields, world, slot);
    visit_sightings(fields, world, &world->awareness.items[slot]);
    visit_touches(fields, world, &world->awareness.items[slot]);
    visit_animation(fields, world, slot);
}

int save_body(lua_State *L) {
    uint32_t slot = check_actor(L, 1, "actor");
    lua_createtable(L, 0, 32);
    visit_body(&(Fields){.L = L}, slot);
    return 1;
}

int save_set_body(lua_State *L) {
    uint32_t slot = check_actor(L, 1, "actor");
    luaL_checktype(L, 2, LUA_TTABLE);
    lua_settop(L, 2);
    Fields fields = {.L = L, .loading = true};
    visit_body(&fields, slot);
    actor_moved(world_of(L), slot);
    return fields_give_lost(&fields);
}
