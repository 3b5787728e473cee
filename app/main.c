// Reads the command line, finds the base game, and hands over to a command.
#include "app/commands.h"
#include "base/heap.h"
#include "base/log.h"
#include "base/suggest.h"
#include "base/version.h"
#include "base/workers.h"
#include "content/files.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char HELP[] =
    "Aggro: a 3D game runtime whose enemies are Lua.\n"
    "\n"
    "Usage:\n"
    "  aggro [play] [OPTION...]               Open the game. Saving a script reloads it.\n"
    "  aggro sim [OPTION...] SCRIPT [ARG...]  Run a Lua script with no window.\n"
    "  aggro test [OPTION...] [PATH...]       Run the *_spec.lua files under each PATH.\n"
    "\n"
    "Options:\n"
    "  --level L     For play: a level's name, or a .lua, .obj, .gltf or .glb file.\n"
    "  --game DIR    Play the game in DIR.\n"
    "  --mod PATH    Load the mod in the folder PATH. May be repeated.\n"
    "  --seed N      Seed the random numbers. The default is 1.\n"
    "  --threads N   Use up to N threads. The result is the same for any N.\n"
    "  --help        Show this.\n"
    "  --version     Show the version.\n"
    "\n"
    "Exit status: 0 good, 1 failed, 2 bad usage.\n";

typedef struct {
    const char *name;
    int (*run)(Arguments *arguments);
} Command;

static const Command COMMANDS[] = {
    {"play", command_play}, {"sim", command_sim}, {"test", command_test}};

typedef enum {
    OPTION_LEVEL,
    OPTION_GAME,
    OPTION_MOD,
    OPTION_SEED,
    OPTION_THREADS,
    OPTION_HELP,
    OPTION_VERSION,
    OPTION_COUNT
} Option;

static const char *const OPTIONS[OPTION_COUNT] = {"--level",   "--game", "--mod",    "--seed",
                                                  "--threads", "--help", "--version"};

typedef struct {
    const Command *command;
    Arguments arguments;
    const char **mods, **operands; // each has room for every word
    const char *answer;            // what to print in place of running
} Request;

static bool unknown(const char *what, const Suggestion *suggestion, Error *error) {
    if (!suggestion->best[0])
        return error_set(error, "there is no %s \"%s\"", what, suggestion->wanted);
    return error_set(error, "there is no %s \"%s\" (did you mean \"%s\"?)", what,
                     suggestion->wanted, suggestion->best);
}

static bool read_command(Request *request, const char *word, Error *error) {
    Suggestion suggestion = {.wanted = word};
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        request->command = &COMMANDS[i];
        if (strcmp(word, COMMANDS[i].name) == 0) return true;
        suggest_offer(&suggestion, COMMANDS[i].name);
    }
    return unknown("command", &suggestion, error);
}

static bool read_integer(const char *text, int64_t low, int64_t high, int64_t *value) {
    char *end;
    errno = 0;
    *value = strtoll(text, &end, 10);
    return end != text && !*end && !errno && *value >= low && *value <= high;
}

static bool apply_option(Request *request, Option option, const char *value, Error *error) {
    GameOptions *game = &request->arguments.game;
    int64_t threads;
    switch (option) {
    case OPTION_LEVEL:
        request->arguments.level = value;
        return request->command->run == command_play ||
               error_set(error, "--level is for play; a script or spec calls aggro.world.load");
    case OPTION_GAME: game->game = value; return true;
    case OPTION_MOD: request->mods[game->mods.count++] = value; return true;
    case OPTION_SEED:
        return read_integer(value, INT64_MIN, INT64_MAX, &game->seed) ||
               error_set(error, "--seed needs a whole number, not \"%s\"", value);
    default:
        if (!read_integer(value, 1, 1024, &threads))
            return error_set(error, "--threads needs a number from 1 to 1024, not \"%s\"", value);
        game->threads = (int)threads;
        return true;
    }
}

// Takes `--name value` or `--name=value`, and moves `words` past it.
static bool read_option(Request *request, char ***words, Error *error) {
    const char *word = *(*words)++;
    size_t length = strcspn(word, "=");
    Suggestion suggestion = {.wanted = word};
    if (strcmp(word, "-h") == 0) word = "--help", length = strlen(word);
    for (Option option = 0; option < OPTION_COUNT; option++) {
        suggest_offer(&suggestion, OPTIONS[option]);
        if (strlen(OPTIONS[option]) != length || strncmp(word, OPTIONS[option], length) != 0)
            continue;
        if (option >= OPTION_HELP) {
            request->answer = option == OPTION_HELP ? HELP : "aggro " AGGRO_VERSION "\n";
            return true;
        }
        if (!word[length] && !**words) return error_set(error, "%s needs a value", word);
        return apply_option(request, option, word[length] ? word + length + 1 : *(*words)++, error);
    }
    return unknown("option", &suggestion, error);
}

static bool read_request(Request *request, char **words, Error *error) {
    Words *operands = &request->arguments.operands;
    if (*words && **words != '-' && !read_command(request, *words++, error)) return false;
    for (bool options = true; *words && !request->answer;) {
        if (options && strcmp(*words, "--") == 0) {
            options = false;
            words++;
        } else if (options && **words == '-') {
            if (!read_option(request, &words, error)) return false;
        } else {
            request->operands[operands->count++] = *words++;
            options = options && request->command->run != command_sim; // the rest are the script's
        }
    }
    if (request->answer) return true;
    if (request->command->run == command_sim && operands->count == 0)
        return error_set(error, "sim needs a script");
    return request->command->run != command_play || operands->count == 0 ||
           error_set(error,
                     "play takes no \"%s\"; a command comes before its options, and a level after "
                     "--level",
                     operands->items[0]);
}

// The nearest folder above the executable that holds a mod.lua.
static bool find_base_game(char folder[PATH_SIZE], Error *error) {
    if (!files_absolute("/proc/self/exe", folder, error)) return false;
    for (char *slash; (slash = strrchr(folder, '/'));) {
        char manifest[PATH_SIZE + 16];
        *slash = '\0';
        snprintf(manifest, sizeof manifest, "%s/mod.lua", folder);
        if (files_kind(manifest) == FILE_REGULAR) return true;
    }
    return error_set(error,
                     "cannot find the base game: no folder above the executable has a mod.lua");
}

int command_finish(Game *game, bool ok, const Error *error) {
    if (!ok) log_line("aggro: %s", error->message);
    game_close(game);
    return ok ? STATUS_GOOD : STATUS_FAILED;
}

static int serve(Request *request, char **words) {
    Error error;
    if (!read_request(request, words, &error)) {
        log_line("aggro: %s\nSee aggro --help.", error.message);
        return STATUS_USAGE;
    }
    if (request->answer) return fputs(request->answer, stdout) < 0 ? STATUS_FAILED : STATUS_GOOD;
    char base[PATH_SIZE];
    if (!find_base_game(base, &error)) return command_finish(NULL, false, &error);
    Arguments arguments = request->arguments;
    arguments.game.base = base;
    return request->command->run(&arguments);
}

int main(int count, char **words) {
    Request request = {.command = COMMANDS,
                       .mods = heap_alloc((size_t)count, sizeof(char *)),
                       .operands = heap_alloc((size_t)count, sizeof(char *))};
    request.arguments =
        (Arguments){.game = {.mods.items = request.mods, .seed = 1, .threads = workers_available()},
                    .operands.items = request.operands};
    int status = serve(&request, words + 1);
    free(request.mods);
    free(request.operands);
    if (fflush(stdout) != 0) {
        log_line("aggro: cannot write to standard output: %s", strerror(errno));
        return STATUS_FAILED;
    }
    return status;
}
