// The world's list of passages, and what each does to the navmeshes.
#pragma once

#include "sim/state/state.h"

// Makes an actor the owner of a passage, or changes or ends that.
void passages_set(World *world, uint32_t slot, const PassageProps *props);
// NULL if it owns none. Any thread may ask.
Passage *passages_find(const World *world, uint32_t id);

// Drops those whose owners have gone, and sets `doors_stale` if any has opened, shut or moved.
void passages_notice(World *world);
// Fills `doors` with a doorway's outline, or one for each of a lift's stops, and gives how many.
uint32_t passages_doors(const Passage *passage, Door doors[MOST_STOPS]);
