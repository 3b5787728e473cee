// Reads the command line, finds the base game, and hands over to a command.
#include "app/commands/commands.h"
#include "base/heap.h"
#include "base/log.h"
#include "base/suggest.h"
#include "base/version.h"
#include "files/host/home.h"
#include "platform/desktop.h"
#include "system/crash.h"
#include "system/workers.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The first is the default.
static const Command *const COMMANDS[] = {
    &COMMAND_PLAY, &COMMAND_NEW,   &COMMAND_CHECK, &COMMAND_TEST, &COMMAND_SIM,  &COMMAND_REPLAY,
    &COMMAND_DUEL, &COMMAND_GRAPH, &COMMAND_MODEL, &COMMAND_FGD,  &COMMAND_PACK, &COMMAND_MANUAL};

const Command *command_at(size_t index) {
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        if (COMMANDS[i] && index-- == 0) return COMMANDS[i];
    }
    return NULL;
}

const Option SHARED_OPTIONS[MOST_OPTIONS] = {
    {"--game", "DIR", "Use the game in DIR.", TAKES_TEXT, offsetof(Arguments, game.game)},
    {"--mod", "PATH", "Load the mod in a folder or zip. May be repeated.", TAKES_MANY,
     offsetof(Arguments, game.mods)},
    {"--seed", "N", "Seed the random numbers. The default is 1.", TAKES_INTEGER,
     offsetof(Arguments, game.seed)},
    {"--threads", "N", "Use up to N threads. The result is the same for any N.", TAKES_COUNT,
     offsetof(Arguments, game.threads)},
    {"--record", "FILE", "Record all that happens, for `aggro replay`.", TAKES_TEXT,
     offsetof(Arguments, game.record)},
    {"--trace", "FILE", "Write changes of state and events as JSON lines.", TAKES_TEXT,
     offsetof(Arguments, game.trace)},
    {"--profile", "FILE", "Write where the time goes, as a Chrome trace.", TAKES_TEXT,
     offsetof(Arguments, game.profile)},
    {"--dev", "", "Turn on reloading and the debug tools in a shipped game.", TAKES_NOTHING,
     offsetof(Arguments, game.dev)},
    {"--help", "", "Show this.", TAKES_NOTHING, offsetof(Arguments, help)},
    {"--version", "", "Show the version.", TAKES_NOTHING, offsetof(Arguments, version)},
};

enum { HELP_COLUMN = 30, MOST_COUNT = 1024 };

static void print_row(const char *indent, const char *name, const char *rest, const char *help) {
    int used = printf("%s%s %s", indent, name, rest);
    printf("%*s%s\n", HELP_COLUMN - used, "", help);
}

static void print_options(const char *indent, const Option *options) {
    for (int i = 0; i < MOST_OPTIONS && options[i].name; i++)
        print_row(indent, options[i].name, options[i].value, options[i].help);
}

// Of every command, if `only` is NULL.
static void print_help(const Command *only) {
    const Home *home = home_find();
    puts(home->shipped ? home->title : "Aggro: a 3D game runtime whose enemies are Lua.");
    printf("\nUsage: %s [COMMAND] [OPTION...] [OPERAND...]\n\n", home->command);
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        if (only && only != COMMANDS[i]) continue;
        print_row("  ", COMMANDS[i]->name, COMMANDS[i]->operands, COMMANDS[i]->help);
        print_options("      ", COMMANDS[i]->options);
    }
    puts("\nOptions for every command:");
    print_options("  ", SHARED_OPTIONS);
    puts("\nExit status: 0 good, 1 failed, 2 bad usage.");
}

static void print_version(void) {
    const Home *home = home_find();
    if (home->shipped) printf("%s %s, made with ", home->command, home->version);
    puts("aggro " AGGRO_VERSION);
}

static bool unknown(const char *what, const Suggestion *suggestion, Error *error) {
    if (!suggestion->best[0])
        return error_set(error, "there is no %s \"%s\"", what, suggestion->wanted);
    return error_set(error, "there is no %s \"%s\" (did you mean \"%s\"?)", what,
                     suggestion->wanted, suggestion->best);
}

static const Command *find_command(const char *word, Error *error) {
    Suggestion suggestion = {.wanted = word};
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        if (strcmp(word, COMMANDS[i]->name) == 0) return COMMANDS[i];
        suggest_offer(&suggestion, COMMANDS[i]->name);
    }
    unknown("command", &suggestion, error);
    return NULL;
}

static const Option *search(const Option *options, Suggestion *suggestion) {
    for (int i = 0; i < MOST_OPTIONS && options[i].name; i++) {
        if (strcmp(options[i].name, suggestion->wanted) == 0) return &options[i];
        suggest_offer(suggestion, options[i].name);
    }
    return NULL;
}

static const Option *find_option(const Command *command, const char *name, Error *error) {
    Suggestion suggestion = {.wanted = strcmp(name, "-h") == 0 ? "--help" : name};
    const Option *option = search(command->options, &suggestion);
    if (!option) option = search(SHARED_OPTIONS, &suggestion);
    if (option) return option;
    unknown("option", &suggestion, error);
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        if (search(COMMANDS[i]->options, &suggestion))
            error_set(error, "%s is for %s, not %s", name, COMMANDS[i]->name, command->name);
    }
    return NULL;
}

static void add_word(Words *words, const char *word) {
    const char **items =
        heap_resize((void *)words->items, ((size_t)words->count + 1) * sizeof *items);
    items[words->count++] = word;
    words->items = items;
}

static bool read_integer(const char *text, int64_t low, int64_t high, int64_t *value) {
    char *end;
    errno = 0;
    *value = strtoll(text, &end, 10);
    return end != text && !*end && !errno && *value >= low && *value <= high;
}

static bool store(const Option *option, const char *value, void *field, Error *error) {
    int64_t count;
    switch (option->kind) {
    case TAKES_NOTHING: *(bool *)field = true; break;
    case TAKES_TEXT: *(const char **)field = value; break;
    case TAKES_MANY: add_word(field, value); break;
    case TAKES_INTEGER:
        return read_integer(value, INT64_MIN, INT64_MAX, field) ||
               error_set(error, "%s needs a whole number, not \"%s\"", option->name, value);
    case TAKES_COUNT:
        if (!read_integer(value, 1, MOST_COUNT, &count)) {
            return error_set(error, "%s needs a number from 1 to %d, not \"%s\"", option->name,
                             MOST_COUNT, value);
        }
        *(int *)field = (int)count;
        break;
    }
    return true;
}

// Takes `--name value` or `--name=value`, and moves `words` past it.
static bool read_option(const Command *command, Arguments *arguments, char ***words, Error *error) {
    char name[128];
    const char *word = *(*words)++, *equals = strchr(word, '=');
    snprintf(name, sizeof name, "%.*s", (int)strcspn(word, "="), word);
    const Option *option = find_option(command, name, error);
    if (!option) return false;
    const char *value = equals ? equals + 1 : NULL;
    if (option->kind == TAKES_NOTHING && value) return error_set(error, "%s takes no value", name);
    if (option->kind != TAKES_NOTHING && !value && !(value = *(*words)++))
        return error_set(error, "%s needs a value", name);
    return store(option, value, (char *)arguments + option->field, error);
}

static bool read_arguments(const Command *command, Arguments *arguments, char **words,
                           Error *error) {
    Words *operands = &arguments->operands;
    for (bool options = true; *words;) {
        if (options && strcmp(*words, "--") == 0) {
            options = false;
            words++;
        } else if (options && **words == '-') {
            if (!read_option(command, arguments, &words, error)) return false;
            if (arguments->help || arguments->version) return true;
        } else if (operands->count == command->most) {
            return error_set(error,
                             "%s takes no \"%s\"; a command comes before its options, and a name "
                             "with spaces needs quotes",
                             command->name, *words);
        } else {
            add_word(operands, *words++);
            options = options && !command->passes_on;
        }
    }
    return operands->count >= command->fewest ||
           error_set(error, "%s needs %s", command->name, command->needs);
}

static int serve(Arguments *arguments, char **words) {
    Error error;
    bool named = *words && **words != '-';
    const Command *command = named ? find_command(*words++, &error) : COMMANDS[0];
    if (!command || !read_arguments(command, arguments, words, &error))
        return command_misused(&error);
    if (arguments->help) print_help(named ? command : NULL);
    if (arguments->version) print_version();
    if (arguments->help || arguments->version) return STATUS_GOOD;
    const Home *home = home_find();
    if (!home->base[0]) {
        log_line("aggro: cannot find the game: the executable has no content/base beside it, and "
                 "no mod.lua above it");
        return STATUS_FAILED;
    }
    Arguments given = *arguments;
    given.game.base = home->base;
    given.game.dev = given.game.dev || !home->shipped;
    desktop_choose_sdl(home->folder);
    return command_run(command, &given);
}

int main(int count, char **words) {
    crash_watch(words);
    Arguments arguments = {.game = {.seed = 1, .threads = workers_available()}};
    signal(SIGXFSZ, SIG_IGN); // a limit on a file's size is then an error like a full disk
    int status = serve(&arguments, words + (count > 0));
    free((void *)arguments.operands.items);
    free((void *)arguments.game.mods.items);
    free((void *)arguments.filters.items);
    return command_flush(status);
}
