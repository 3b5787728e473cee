// Named actions and how far each is held. Whoever drives the world sets `held`; a tick takes those
// values, so that scripts see one consistent input throughout.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { MOST_ACTIONS = 128, MOST_BINDINGS = 8, ACTION_NAME_SIZE = 48 };

typedef struct {
    int16_t control; // a key, button or axis, as the platform numbers them
    int16_t sign;
} Binding;

typedef struct {
    char name[ACTION_NAME_SIZE];
    Binding bindings[MOST_BINDINGS]; // as its script declared them
    int binding_count;
    double held;
    double value, previous;
} Action;

// A zeroed input has no actions.
typedef struct {
    Action actions[MOST_ACTIONS];
    int count;
} Input;

Action *input_find(Input *input, const char *name);
// Finds or adds. NULL if there are too many, or the name is too long.
Action *input_declare(Input *input, const char *name);
void input_take(Input *input);
void input_release_all(Input *input);

bool action_down(const Action *action);
bool action_pressed(const Action *action);
