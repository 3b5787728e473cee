// `actor:doze`: an `update` says what it is waiting for, and the scheduler leaves it until then.
#pragma once

#include "bindings/vm/script.h"
#include "sim/senses/doze.h"

enum { DATA_KEY_SIZE = 16, MOST_DOZING_PARTS = 6 };

// Of functions, only the addresses are used.
typedef struct {
    Doze doze;
    const void *update;          // the state's, if none of it need be called; or NULL
    char kept_in[DATA_KEY_SIZE]; // the key of `self.data` that must go on holding the watched actor
    uint32_t part_count;
    const void *parts[MOST_DOZING_PARTS]; // those that asked for it
} UpdateDoze;

// What the calls in one `update` have asked for so far.
typedef struct {
    UpdateDoze wish;
    uint32_t actor; // its id; 0 if there has been no call
    bool refused;   // they cannot all be granted
} DozeRequest;

bool doze_has_part(const UpdateDoze *doze, const void *part);
// Adds to the request from the arguments of `actor:doze`.
void doze_read(lua_State *L, DozeRequest *request);
// The actor's handle is on top of the stack, and is taken.
bool doze_is_kept(lua_State *L, const UpdateDoze *doze);
