// Reads the props that make an actor a door or a lift for walkers, and that let a walker use those.
// A value of another shape is a mod's own data, and is left alone.
#pragma once

#include "bindings/vm/state.h"

NavAbilities read_abilities(lua_State *L, int props);
void read_passage(lua_State *L, int props, PassageProps *passage);
