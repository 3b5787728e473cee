// What can be stood on: the level, and the tops of solid fixed boxes, platforms among them.
#pragma once

#include "sim/state/state.h"

typedef struct {
    float height;
    Vec3 normal;
    ActorRef box; // nobody for the level
} Ground;

// The first under a point, from `above` over it to `below` under it. A deck that is flush with the
// floor wins.
bool ground_under(const World *world, Vec3 point, float above, float below, Ground *ground);

// The deck that it is, or nobody.
ActorRef ground_deck(const World *world, const Ground *ground);
// Whether a point is on a deck, or a jump above one.
bool ground_is_deck_under(const World *world, Vec3 point);
bool ground_is_walkable(const World *world, const Ground *ground);
