// `actor:doze`: an `update` says what it is waiting for, and the scheduler leaves it until then.
#pragma once

#include "bindings/vm/script.h"
#include "sim/senses/doze.h"

enum { DATA_KEY_SIZE = 16 };

typedef struct {
    Doze doze;
    const void *update;          // the function that need not be called; only its address is used
    char kept_in[DATA_KEY_SIZE]; // the key of `self.data` that must go on holding the watched actor
} UpdateDoze;

// What the calls in one `update` have asked for so far.
typedef struct {
    UpdateDoze wish;
    uint32_t actor; // its id; 0 if there has been no call
    bool refused;   // they cannot all be granted
} DozeRequest;

// Adds to the request from the arguments of `actor:doze`.
void doze_read(lua_State *L, DozeRequest *request);
// The actor's handle is on top of the stack, and is taken.
bool doze_is_kept(lua_State *L, const UpdateDoze *doze);
