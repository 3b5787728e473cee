#include "platform/controls.h"

#include "base/maths.h"

#include <SDL.h>

enum {
    FIRST_MOUSE_BUTTON = SDL_NUM_SCANCODES,
    MOUSE_BUTTONS = 5,
    FIRST_PAD_BUTTON = FIRST_MOUSE_BUTTON + MOUSE_BUTTONS,
    FIRST_PAD_AXIS = FIRST_PAD_BUTTON + SDL_CONTROLLER_BUTTON_MAX,
    NAMED_CONTROLS = FIRST_PAD_AXIS + SDL_CONTROLLER_AXIS_MAX,
};
_Static_assert((int)NAMED_CONTROLS <= (int)CONTROL_COUNT,
               "SDL has more controls than there is room for");

#define DEAD_ZONE 0.2f

static void name_control(int control, char *name, size_t size) {
    static const char *const buttons[MOUSE_BUTTONS] = {"left", "middle", "right", "back",
                                                       "forward"};
    if (control < FIRST_MOUSE_BUTTON) {
        SDL_strlcpy(name, SDL_GetScancodeName(control), size);
    } else if (control < FIRST_PAD_BUTTON) {
        SDL_snprintf(name, size, "mouse %s", buttons[control - FIRST_MOUSE_BUTTON]);
    } else {
        SDL_snprintf(name, size, "pad %s",
                     control < FIRST_PAD_AXIS
                         ? SDL_GameControllerGetStringForButton(control - FIRST_PAD_BUTTON)
                         : SDL_GameControllerGetStringForAxis(control - FIRST_PAD_AXIS));
    }
    SDL_strlwr(name);
}

int control_from_name(const char *name, Suggestion *suggestion) {
    char known[64];
    for (int control = 0; control < NAMED_CONTROLS; control++) {
        name_control(control, known, sizeof known);
        if (known[0] && SDL_strcasecmp(known, name) == 0) return control;
    }
    for (int control = 0; control < NAMED_CONTROLS; control++) {
        name_control(control, known, sizeof known);
        if (known[0]) suggest_offer(suggestion, known);
    }
    return -1;
}

static void set_button(Controls *controls, int control, bool down) {
    controls->presses[control] += down && controls->values[control] == 0;
    controls->values[control] = down ? 1 : 0;
}

void controls_note(Controls *controls, const SDL_Event *event) {
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        set_button(controls, event->key.keysym.scancode, event->type == SDL_KEYDOWN);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        if (event->button.button < 1 || event->button.button > MOUSE_BUTTONS) break;
        set_button(controls, FIRST_MOUSE_BUTTON + event->button.button - 1,
                   event->type == SDL_MOUSEBUTTONDOWN);
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        if (event->cbutton.button >= SDL_CONTROLLER_BUTTON_MAX) break;
        set_button(controls, FIRST_PAD_BUTTON + event->cbutton.button,
                   event->type == SDL_CONTROLLERBUTTONDOWN);
        break;
    case SDL_CONTROLLERAXISMOTION: {
        if (event->caxis.axis >= SDL_CONTROLLER_AXIS_MAX) break;
        float value = (float)event->caxis.value / 32767;
        controls->values[FIRST_PAD_AXIS + event->caxis.axis] =
            copysignf(clampf((fabsf(value) - DEAD_ZONE) / (1 - DEAD_ZONE), 0, 1), value);
        break;
    }
    case SDL_CONTROLLERDEVICEADDED: SDL_GameControllerOpen(event->cdevice.which); break;
    case SDL_CONTROLLERDEVICEREMOVED:
        for (int control = FIRST_PAD_BUTTON; control < NAMED_CONTROLS; control++)
            controls->values[control] = 0;
        break;
    default: break;
    }
}

void controls_apply(const Controls *controls, Input *input) {
    for (Action *action = input->actions; action < input->actions + input->count; action++) {
        if (action->binding_count == 0) continue;
        float sum = 0;
        for (int i = 0; i < action->binding_count; i++) {
            Binding *binding = &action->bindings[i];
            uint32_t presses = controls->presses[binding->control];
            bool tapped = binding->counting && presses != binding->presses;
            sum += (float)binding->sign * (tapped ? 1 : controls->values[binding->control]);
            binding->presses = presses;
            binding->counting = true;
        }
        action->held = clampf(sum, -1, 1);
    }
}
