// Lua's collector: its pace, and who may have weak tables.
#pragma once

#include "bindings/vm/state.h"

// Call it before each tick. It may change how the heap is collected, but never a result.
void collector_keep_pace(Script *script);

// `mode` is "k" or "v". There is no other way to make one.
void push_weak_table(lua_State *L, const char *mode);

void open_collector(lua_State *L);
