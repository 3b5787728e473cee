// aggro replay
#include "app/command_line/command.h"
#include "app/session/replay.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static int replay(Arguments *arguments) {
    Error error;
    GameOptions *options = &arguments->game;
    const char *from = arguments->texts[0];
    bool verify = arguments->flags[0];
    char *end = NULL;
    options->replay = arguments->operands.items[0];
    options->replay_from = from ? strtoll(from, &end, 10) : -1;
    options->rewinds = !verify;
    if (from && (end == from || *end || options->replay_from < 0)) {
        error_set(&error, "--from needs a tick from 0 up, not \"%s\"", from);
        return command_misused(&error);
    }
    if (!verify && !window_display_exists()) {
        error_set(&error,
                  "there is no display to show a replay on; --verify checks it without one");
        return command_finish(NULL, false, &error);
    }
    int64_t ticks;
    Session *session = session_open(options, &error);
    bool ok =
        session && (verify ? replay_verify(session, &ticks, &error) : replay_show(session, &error));
    if (ok && verify) printf("All %" PRId64 " ticks match.\n", ticks);
    return command_finish(session, ok, &error);
}

const Command COMMAND_REPLAY = {
    .name = "replay",
    .operands = "FILE",
    .help = "Show a recording.",
    .fewest = 1,
    .most = 1,
    .needs = "a recording",
    .judges = true,
    .options = {{"--verify", "", "Check it with no window, and name the first tick that differs.",
                 TAKES_NOTHING, offsetof(Arguments, flags[0])},
                {"--from", "TICK", "From this tick on, use the scripts that are now on disk.",
                 TAKES_TEXT, offsetof(Arguments, texts[0])}},
    .run = replay,
};
