// Stops a call into a mod that has run for too long. A count hook would slow every script, so a
// timer on the thread's processor time sets one only when a call is overdue. There is one watchdog,
// for the thread that first calls `watchdog_begin`.
#pragma once

#include <lua.h>
#include <stdbool.h>

// Both are for outermost calls. `watchdog_end` says whether the call was stopped.
void watchdog_begin(lua_State *L);
bool watchdog_end(void);

// Says which coroutine is running now.
void watchdog_follow(lua_State *L);
bool watchdog_stopping(void);

// Starts the count again, after slow work that was the runtime's and not the script's.
void watchdog_forgive(void);
