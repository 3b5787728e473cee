// Keys, mouse buttons and gamepads, and how they drive named actions.
#pragma once

#include "base/suggest.h"
#include "sim/input.h"

enum { CONTROL_COUNT = 640 };

// A zeroed set has nothing held.
typedef struct {
    float values[CONTROL_COUNT];
    uint32_t presses[CONTROL_COUNT]; // counted, so that a tap shorter than a tick is not lost
} Controls;

union SDL_Event;

// Names are such as "w", "left shift", "mouse left", "pad a" and "pad leftx". Keys are named for
// their place on a US keyboard. Returns -1 for an unknown name, and offers the known ones.
int control_from_name(const char *name, Suggestion *suggestion);

void controls_note(Controls *controls, const union SDL_Event *event);

// Sets `held` for every action that has bindings.
void controls_apply(const Controls *controls, Input *input);
