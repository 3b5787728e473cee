// Keys, mouse buttons and gamepads, and how they drive named actions.
#pragma once

#include "base/suggest.h"
#include "sim/state/input.h"

#include <stddef.h>

enum { CONTROL_COUNT = 640, CONTROL_NAME_SIZE = 64, MOST_PRESSES = 64, MOST_CHOICES = 512 };

// The two read the controls at different rates.
typedef enum { FOR_WORLD, FOR_VIEW, LISTENER_COUNT } Listener;

enum { MOST_PADS = 16, PAD_CONTROLS = 32 };

typedef struct {
    int32_t id; // SDL's
    bool used;  // something on it has been pressed, which drift never does
    float values[PAD_CONTROLS];
} Pad;

// A zeroed set has nothing held.
typedef struct {
    float values[CONTROL_COUNT];
    bool tapped[LISTENER_COUNT][CONTROL_COUNT]; // so that a tap shorter than a tick is not lost
    bool spent[CONTROL_COUNT];                  // down since it was withheld from the world
    Binding presses[MOST_PRESSES];              // this frame's, in order
    int press_count;
    bool on_gamepad; // the last press was one's
    // Each of a gamepad's controls is worth the most that it is held on any of these.
    Pad pads[MOST_PADS];
    int pad_count;
    // The user's own bindings. They are no part of the world, so a reload leaves them alone.
    Action choices[MOST_CHOICES];
    int choice_count;
} Controls;

union SDL_Event;

// Names are such as "w", "left shift", "mouse left", "pad a" and "pad leftx". Keys are named for
// their place on a US keyboard. Returns -1 for an unknown name, and offers the known ones.
int control_from_name(const char *name, Suggestion *suggestion);
void control_name(int control, char *name, size_t size);
// The character on that key in the user's layout, in UTF-8. Fails for any other control.
bool control_label(int control, char label[CONTROL_NAME_SIZE]);

void controls_note(Controls *controls, const union SDL_Event *event);
// As if it had been pressed and let go.
void controls_tap(Controls *controls, Binding binding);

// Every action of that name takes these bindings. Fails if there are too many choices.
bool controls_choose(Controls *controls, const Action *choice);
void controls_unchoose(Controls *controls, const char *action);
// The user's choice for it, or else the action itself.
const Action *controls_bound(const Controls *controls, const Action *action);

// Sets `held` for every action that has bindings.
void controls_apply(Controls *controls, Listener listener, Input *input);
// Lets go of the world's actions instead. A button that is down now counts again only when it is
// next pressed, so that the click which closes a menu fires no shot. Actions that go both ways, as
// walking does, take it up at once.
void controls_withhold(Controls *controls, Input *input);
