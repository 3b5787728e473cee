// aggro test
#include "app/command_line/tool.h"
#include "base/log.h"
#include "files/host/home.h"
#include "files/watch.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

enum { DEEPEST = 8 };

extern const Command COMMAND_TEST;

// For a zip, and for specs that are in no mod.
static bool watch_files(Watch *watch, const char *path, int depth, Error *error) {
    if (files_kind(path) != FILE_FOLDER) return watch_add_file(watch, path, error);
    NameList names = depth < DEEPEST ? files_list(path) : (NameList){0};
    bool ok = true;
    for (uint32_t i = 0; ok && i < names.count; i++) {
        char inner[PATH_SIZE];
        const char *ending = strrchr(names.items[i], '.');
        if (snprintf(inner, sizeof inner, "%s/%s", path, names.items[i]) >= PATH_SIZE) continue;
        if (files_kind(inner) == FILE_FOLDER || (ending && strcmp(ending, ".lua") == 0))
            ok = watch_files(watch, inner, depth + 1, error);
    }
    names_free(&names);
    return ok;
}

static bool watch_paths(Watch *watch, Words paths, Error *error) {
    for (int i = 0; i < paths.count; i++) {
        char path[PATH_SIZE], folder[PATH_SIZE];
        if (!files_absolute(paths.items[i], path, error)) return false;
        bool in_mod = home_enclosing_mod(path, folder);
        if (in_mod && !watch_add_mod(watch, folder, error)) return false;
        if (!(in_mod && strcmp(folder, path) == 0) && !watch_files(watch, path, 0, error))
            return false;
    }
    return true;
}

// Each run has a game of its own, so it gives what a new process would. The watch is older than
// the run, so a save in the middle of one brings another.
static int test_at_each_save(Arguments *arguments) {
    const GameOptions *options = &arguments->game;
    Error error;
    Watch *watch = watch_create(&error);
    bool ok = watch && watch_paths(watch, (Words){&options->base, 1}, &error) &&
              watch_paths(watch, (Words){&options->game, options->game != NULL}, &error) &&
              watch_paths(watch, options->mods, &error) &&
              watch_paths(watch, options->specs, &error);
    if (!ok) {
        watch_destroy(watch);
        return command_finish(NULL, false, &error);
    }
    arguments->watch = false;
    outputs_settle(&options->run->claims, false, false); // each run guards them for itself
    for (;;) {
        command_run(&COMMAND_TEST, arguments);
        log_line("Waiting for a save. Ctrl+C stops.\n");
        while (!watch_poll(watch)) nanosleep(&(struct timespec){.tv_nsec = 30000000}, NULL);
    }
}

static int test(Arguments *arguments) {
    GameOptions *options = &arguments->game;
    options->driven = true;
    options->specs = command_paths(arguments);
    ToolRequest request = {.module = "commands.test.specs",
                           .operands = options->specs,
                           .filters = arguments->filters,
                           .output = arguments->output,
                           .replayed_as = CHANGE_RUN_SPECS};
    return arguments->watch ? test_at_each_save(arguments) : tool_command(options, &request);
}

const Command COMMAND_TEST = {
    .name = "test",
    .operands = "[PATH...]",
    .help = "Run the *_spec.lua files under each PATH.",
    .most = ANY_NUMBER,
    .judges = true,
    .writes = {"--junit", OUTPUT_JUNIT},
    .options = {{"--filter", "TEXT", "Only those whose name has TEXT. May be repeated.", TAKES_MANY,
                 offsetof(Arguments, filters)},
                {"--watch", "", "Run them again whenever a file is saved.", TAKES_NOTHING,
                 offsetof(Arguments, watch)},
                {"--junit", "FILE", "Also write the results as JUnit XML.", TAKES_TEXT,
                 offsetof(Arguments, output)}},
    .run = test,
};
