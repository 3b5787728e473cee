// Reads the prop `zones`.
#pragma once

#include "bindings/vm/script.h"
#include "sim/state/components.h"

typedef struct {
    bool wanted;
    uint32_t count;
    Zone items[MOST_ZONES];
} ZoneList;

// The prop is on top of the stack. A value that does not describe zones is the mod's own data.
void read_zones(lua_State *L, const Model *model, ZoneList *list);
