#include "platform/controls.h"

#include "math/maths.h"

#include <SDL.h>
#include <utf8proc.h>

enum {
    FIRST_MOUSE_BUTTON = SDL_NUM_SCANCODES,
    MOUSE_BUTTONS = 5,
    FIRST_PAD_BUTTON = FIRST_MOUSE_BUTTON + MOUSE_BUTTONS,
    FIRST_PAD_AXIS = FIRST_PAD_BUTTON + SDL_CONTROLLER_BUTTON_MAX,
    NAMED_CONTROLS = FIRST_PAD_AXIS + SDL_CONTROLLER_AXIS_MAX,
};
_Static_assert((int)NAMED_CONTROLS <= (int)CONTROL_COUNT,
               "SDL has more controls than there is room for");
_Static_assert(NAMED_CONTROLS - FIRST_PAD_BUTTON <= PAD_CONTROLS,
               "a gamepad has more controls than there is room for");

#define DEAD_ZONE 0.2f
#define DOWN_FROM 0.5f

void control_name(int control, char *name, size_t size) {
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

// Keys show capitals, but not of a letter such as the German sharp s, which starts no word.
bool control_label(int control, char label[CONTROL_NAME_SIZE]) {
    enum { DELETE = 0x7f, SHARP_S = 0xdf };
    SDL_Keycode typed = control < FIRST_MOUSE_BUTTON ? SDL_GetKeyFromScancode(control) : 0;
    if (typed <= ' ' || typed == DELETE || !utf8proc_codepoint_valid(typed)) return false;
    int32_t capital = utf8proc_toupper(typed);
    if (typed != SHARP_S && utf8proc_tolower(capital) == typed) typed = capital;
    label[utf8proc_encode_char(typed, (uint8_t *)label)] = '\0';
    return true;
}

int control_from_name(const char *name, Suggestion *suggestion) {
    char known[CONTROL_NAME_SIZE];
    for (int control = 0; control < NAMED_CONTROLS; control++) {
        control_name(control, known, sizeof known);
        if (known[0] && SDL_strcasecmp(known, name) == 0) return control;
    }
    for (int control = 0; control < NAMED_CONTROLS; control++) {
        control_name(control, known, sizeof known);
        if (known[0]) suggest_offer(suggestion, known);
    }
    return -1;
}

static bool is_stick(int control) {
    return control >= FIRST_PAD_AXIS && control < FIRST_PAD_AXIS + SDL_CONTROLLER_AXIS_TRIGGERLEFT;
}

static int direction_of(float value) {
    return (value >= DOWN_FROM) - (value <= -DOWN_FROM);
}

static void set_control(Controls *controls, int control, float value) {
    int before = direction_of(controls->values[control]), now = direction_of(value);
    controls->values[control] = value;
    if (now == before) return;
    controls->spent[control] = false;
    if (!now) return;
    controls->on_gamepad = control >= FIRST_PAD_BUTTON;
    if (controls->press_count < MOST_PRESSES)
        controls->presses[controls->press_count++] = (Binding){(int16_t)control, (int16_t)now};
    for (int listener = 0; listener < LISTENER_COUNT; listener++)
        controls->tapped[listener][control] = !is_stick(control);
}

void controls_tap(Controls *controls, Binding binding) {
    set_control(controls, binding.control, (float)binding.sign);
    set_control(controls, binding.control, 0);
}

// Once one pad has been used, the rest are not heard until they are, however far they drift.
static void merge_pads(Controls *controls) {
    const Pad *pads = controls->pads, *end = pads + controls->pad_count;
    bool any_used = false;
    for (const Pad *pad = pads; pad < end; pad++) any_used |= pad->used;
    for (int i = 0; i < NAMED_CONTROLS - FIRST_PAD_BUTTON; i++) {
        float most = 0;
        for (const Pad *pad = pads; pad < end; pad++) {
            if (pad->used == any_used && fabsf(pad->values[i]) > fabsf(most)) most = pad->values[i];
        }
        set_control(controls, FIRST_PAD_BUTTON + i, most);
    }
    controls->on_gamepad &= any_used;
}

static int find_pad(const Controls *controls, SDL_JoystickID id) {
    int index = 0;
    while (index < controls->pad_count && controls->pads[index].id != id) index++;
    return index;
}

static void note_pad(Controls *controls, SDL_JoystickID id, int control, float value) {
    int index = find_pad(controls, id);
    if (index == MOST_PADS) return;
    if (index == controls->pad_count) controls->pads[controls->pad_count++] = (Pad){.id = id};
    controls->pads[index].values[control - FIRST_PAD_BUTTON] = value;
    controls->pads[index].used |= direction_of(value) != 0;
    merge_pads(controls);
}

static void note_axis(Controls *controls, const SDL_ControllerAxisEvent *motion) {
    if (motion->axis >= SDL_CONTROLLER_AXIS_MAX) return;
    float value = (float)motion->value / 32767;
    note_pad(controls, motion->which, FIRST_PAD_AXIS + motion->axis,
             copysignf(clampf((fabsf(value) - DEAD_ZONE) / (1 - DEAD_ZONE), 0, 1), value));
}

static void note_unplugged(Controls *controls, SDL_JoystickID id) {
    SDL_GameControllerClose(SDL_GameControllerFromInstanceID(id));
    int index = find_pad(controls, id);
    if (index < controls->pad_count) controls->pads[index] = controls->pads[--controls->pad_count];
    merge_pads(controls);
}

void controls_note(Controls *controls, const SDL_Event *event) {
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        // A key that the layout does not have still arrives, with no name.
        if (!SDL_GetScancodeName(event->key.keysym.scancode)[0]) break;
        set_control(controls, event->key.keysym.scancode, event->type == SDL_KEYDOWN ? 1 : 0);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        if (event->button.button < 1 || event->button.button > MOUSE_BUTTONS) break;
        set_control(controls, FIRST_MOUSE_BUTTON + event->button.button - 1,
                    event->type == SDL_MOUSEBUTTONDOWN ? 1 : 0);
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        if (event->cbutton.button >= SDL_CONTROLLER_BUTTON_MAX) break;
        note_pad(controls, event->cbutton.which, FIRST_PAD_BUTTON + event->cbutton.button,
                 event->type == SDL_CONTROLLERBUTTONDOWN ? 1 : 0);
        break;
    case SDL_CONTROLLERAXISMOTION: note_axis(controls, &event->caxis); break;
    case SDL_CONTROLLERDEVICEADDED: SDL_GameControllerOpen(event->cdevice.which); break;
    case SDL_CONTROLLERDEVICEREMOVED: note_unplugged(controls, event->cdevice.which); break;
    default: break;
    }
}

static int find_choice(const Controls *controls, const char *action) {
    for (int i = 0; i < controls->choice_count; i++) {
        if (strcmp(controls->choices[i].name, action) == 0) return i;
    }
    return -1;
}

bool controls_choose(Controls *controls, const Action *choice) {
    int index = find_choice(controls, choice->name);
    if (index < 0 && controls->choice_count == MOST_CHOICES) return false;
    controls->choices[index < 0 ? controls->choice_count++ : index] = *choice;
    return true;
}

void controls_unchoose(Controls *controls, const char *action) {
    int index = find_choice(controls, action);
    if (index >= 0) controls->choices[index] = controls->choices[--controls->choice_count];
}

const Action *controls_bound(const Controls *controls, const Action *action) {
    int index = find_choice(controls, action->name);
    return index < 0 ? action : &controls->choices[index];
}

static bool goes_both_ways(const Action *action) {
    for (int i = 0; i < action->binding_count; i++) {
        if (action->bindings[i].sign < 0) return true;
    }
    return false;
}

static float read_action(const Controls *controls, Listener listener, const Action *bound) {
    bool takes_spent = listener == FOR_VIEW || goes_both_ways(bound);
    float sum = 0;
    for (int i = 0; i < bound->binding_count; i++) {
        Binding binding = bound->bindings[i];
        if (controls->spent[binding.control] && !takes_spent) continue;
        float value = controls->values[binding.control];
        if (controls->tapped[listener][binding.control] && !direction_of(value)) value = 1;
        sum += (float)binding.sign * value;
    }
    return clampf(sum, -1, 1);
}

void controls_apply(Controls *controls, Listener listener, Input *input) {
    for (Action *action = input->actions; action < input->actions + input->count; action++) {
        const Action *bound = controls_bound(controls, action);
        if (action->binding_count || bound->binding_count)
            action->held = read_action(controls, listener, bound);
    }
    memset(controls->tapped[listener], 0, sizeof controls->tapped[listener]);
}

void controls_withhold(Controls *controls, Input *input) {
    for (int control = 0; control < NAMED_CONTROLS; control++) {
        controls->spent[control] = direction_of(controls->values[control]) && !is_stick(control);
        controls->tapped[FOR_WORLD][control] = false;
    }
    for (Action *action = input->actions; action < input->actions + input->count; action++) {
        if (action->binding_count || controls_bound(controls, action)->binding_count)
            action->held = 0;
    }
}
