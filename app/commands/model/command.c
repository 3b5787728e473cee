// aggro model
#include "app/commands/model/viewer.h"

#include <stdlib.h>

enum { CLIP, AT, FRAMES, YAW, TEXTURE, DRAW };
enum { VIEW };
enum { MOST_FRAMES = 16, LATEST_MOMENT = 1000000 };

static bool read_number(const char *name, const char *text, int least, int most, double *number,
                        Error *error) {
    char *end;
    if (!text) return true;
    *number = strtod(text, &end);
    return (end != text && !*end && *number >= least && *number <= most) ||
           error_set(error, "%s needs a number from %d to %d, not \"%s\"", name, least, most, text);
}

static bool read_request(const Arguments *arguments, ModelRequest *request, Error *error) {
    const char *const *texts = arguments->texts;
    *request = (ModelRequest){.operands = arguments->operands,
                              .clip = texts[CLIP],
                              .texture = texts[TEXTURE],
                              .draw = texts[DRAW],
                              .screenshot = arguments->output,
                              .window = arguments->flags[VIEW] && !arguments->output,
                              .seconds = -1,
                              .frames = 1,
                              .yaw = 30};
    for (int i = CLIP; i <= DRAW; i++) {
        if (texts[i] && !request->window && !request->screenshot)
            return error_set(error, "%s", "only --view and --screenshot take those options");
    }
    return read_number("--at", texts[AT], 0, LATEST_MOMENT, &request->seconds, error) &&
           read_number("--frames", texts[FRAMES], 1, MOST_FRAMES, &request->frames, error) &&
           read_number("--yaw", texts[YAW], -360, 360, &request->yaw, error);
}

static int model(Arguments *arguments) {
    Error error;
    ModelRequest request;
    if (!read_request(arguments, &request, &error)) return command_misused(&error);
    if (request.window && !window_display_exists()) {
        error_set(&error, "there is no display; --screenshot FILE draws the model without one");
        return command_finish(NULL, false, &error);
    }
    arguments->game.dev = true;
    Session *session = session_open(&arguments->game, &error);
    bool ok = session && (request.window || request.screenshot
                              ? viewer_run(session, &request, &error)
                              : model_tool(session->game.host.simulation, "commands.model.outline",
                                           &request, &error));
    return command_finish(session, ok, &error);
}

#define TEXT(index) TAKES_TEXT, offsetof(Arguments, texts[index])

const Command COMMAND_MODEL = {
    .name = "model",
    .operands = "FILE [CLIPS...]",
    .help = "List or view a model, or a type's.",
    .fewest = 1,
    .most = ANY_NUMBER,
    .needs = "a file, or a name such as base:models/knight.glb or base:knight",
    .writes = {"--screenshot", OUTPUT_PICTURE},
    .options =
        {
            {"--view", "", "Show it in a window, with its clips.", TAKES_NOTHING,
             offsetof(Arguments, flags[VIEW])},
            {"--screenshot", "FILE", "Draw that view into a PNG, with no window.", TAKES_TEXT,
             offsetof(Arguments, output)},
            {"--clip", "NAME", "Start on this clip.", TEXT(CLIP)},
            {"--at", "SECONDS", "Start paused, this far into it.", TEXT(AT)},
            {"--frames", "N", "Show N moments of the clip, side by side.", TEXT(FRAMES)},
            {"--yaw", "DEGREES", "Turn it from facing you. The default is 30.", TEXT(YAW)},
            {"--texture", "FILE", "Give it this texture.", TEXT(TEXTURE)},
            {"--draw", "LIST", "Start with these on: bones,parts,zones,path.", TEXT(DRAW)},
        },
    .run = model,
};
