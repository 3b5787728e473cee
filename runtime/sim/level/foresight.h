// Has a level's navmeshes baked before anybody needs them. None of it changes a result.
#pragma once

#include "sim/level/level.h"

enum { MOST_FORESEEN = 32 };

// What the walkers that types and levels describe would need, the latest last. Zeroed, it is empty.
typedef struct {
    NavNeed needs[MOST_FORESEEN];
    uint32_t count, revision;
} Foresight;

void foresight_note(Foresight *foresight, NavSize size, LeapLimits leaps);

// Keeps the level's queue at work on those sizes. It is cheap when there is nothing new. A game
// that is `watched` also gets them on smaller levels, and on a large level gets the other sizes
// too.
void foresight_follow(const Foresight *foresight, Level *level, bool watched);
