// Opens a game for each version of the mods, and has each fight fought in a fork of it. The fights'
// lines wait in a file, from which they are reported just as --merge reports on the user's.
#include "app/commands/duel/fights.h"

#include "app/commands/duel/natives.h"
#include "app/session/session.h"
#include "base/heap.h"
#include "base/log.h"
#include "bindings/vm/fields.h"
#include "system/clock.h"
#include "system/forks.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { BAR_WIDTH = 30 };
#define BAR_SECONDS 0.1

typedef struct {
    const GameOptions *typed;
    const DuelOptions *options;
    Session *session;
    bool second;    // the version that is compared with the first
    Words files;    // to report on
    uint32_t index; // of the fight, among this version's
    FILE *lines;
    uint32_t done, total;
    bool has_bar;
    double started, drawn;
} Duel;

// Calls that step of app/commands/duel/duel.lua with a kernel.DuelRequest, and leaves its result on
// the stack.
static bool call_step(const Duel *duel, const char *step, Error *error) {
    const DuelOptions *options = duel->options;
    lua_State *L = duel->session->game.host.simulation->L;
    lua_settop(L, 0);
    lua_pushliteral(L, "commands.duel.duel");
    lua_newtable(L);
    open_duel(L);
    set_text(L, "step", step);
    set_text(L, "side", duel->second ? "b" : "a");
    set_text(L, "game", duel->typed->game);
    set_words(L, "mods", duel->typed->mods);
    set_words(L, "types", options->types);
    set_words(L, "skills", options->skills);
    set_words(L, "files", duel->files);
    set_text(L, "level", options->level);
    set_text(L, "bot", options->bot);
    set_text(L, "compare", options->compare);
    set_text(L, "html", options->html);
    set_integer(L, "first", options->first);
    set_integer(L, "index", duel->index);
    set_number(L, "limit", options->limit);
    set_number(L, "health", options->health);
    set_flag(L, "json", options->json);
    return script_call(duel->session->game.host.simulation, "run_tool", 2, 1, error);
}

static const char *step_result(const Duel *duel) {
    return lua_tostring(duel->session->game.host.simulation->L, -1);
}

static void draw_bar(Duel *duel) {
    double now = clock_seconds(), share = (double)duel->done / duel->total;
    if (!duel->has_bar || now < duel->drawn + BAR_SECONDS) return;
    char bar[BAR_WIDTH + 1] = {0};
    for (int i = 0; i < BAR_WIDTH; i++) bar[i] = i < (int)(share * BAR_WIDTH) ? '#' : '-';
    fprintf(stderr, "\r[%s] %u of %u fights, %.0f s left\033[K", bar, duel->done, duel->total,
            (now - duel->started) * (1 - share) / share);
    duel->drawn = now;
}

// Flushed at once, so that a run which is stopped leaves whole lines.
static bool put_line(const char *line, FILE *file, const char *name, Error *error) {
    if (fputs(line, file) >= 0 && fflush(file) == 0) return true;
    error_set(error, "cannot write to %s: %s", name, strerror(errno));
    clearerr(file);
    return false;
}

static bool take_line(void *context, const char *line, Error *error) {
    Duel *duel = context;
    if (!put_line(line, duel->lines, "a temporary file", error) ||
        (duel->options->json && !put_line(line, stdout, "standard output", error)))
        return false;
    duel->done++;
    duel->index++;
    draw_bar(duel);
    return true;
}

static bool fight_in_fork(void *context, uint32_t index, FILE *out) {
    Duel *duel = context;
    Error error;
    duel->index = index;
    if (call_step(duel, "fight", &error)) return fputs(step_result(duel), out) >= 0;
    log_line("aggro: %s", error.message);
    return false;
}

static uint32_t fights_of(const DuelOptions *options) {
    return (uint32_t)(options->last - options->first + 1) * (uint32_t)options->skills.count;
}

// Starting Bullet costs as much as a short fight, so it is done once for all the forks. No part of
// the level is this far out, so Bullet stays as empty as a fight would have found it.
static void warm_physics(World *world) {
    Vec3 nowhere = {INFINITY, INFINITY, INFINITY};
    physics_need_level(world->resources->physics, (Bounds){nowhere, nowhere});
}

static bool fight_all(Duel *duel, Error *error) {
    const DuelOptions *options = duel->options;
    duel->index = 0;
    if (fights_of(options) == 1) { // here, where it can be recorded
        return call_step(duel, "fight", error) && take_line(duel, step_result(duel), error);
    }
    Error cause;
    warm_physics(duel->session->game.world);
    bool ok = forks_run(
        &(Forks){fights_of(options), duel->typed->threads, duel, fight_in_fork, take_line}, &cause);
    if (duel->has_bar) fputs("\r\033[K", stderr);
    return ok || error_set(error, "the fight with seed %lld did not finish: %s",
                           (long long)options->first + duel->index / options->skills.count,
                           cause.message);
}

static bool reopen(Duel *duel, const GameOptions *options, Error *error) {
    session_close(duel->session);
    duel->session = session_open(options, error);
    return duel->session;
}

// For a game that is not to be recorded. A quiet one leaves the mods' errors to the next.
static GameOptions unwatched(GameOptions options, bool quiet) {
    options.record = options.trace = options.profile = NULL;
    options.checking = quiet;
    return options;
}

// The rival takes the place of the base game, the game or the mod that has its name. `paths` has
// room for one more than the first version's.
static bool find_rival(Duel *duel, GameOptions *rival, const char **paths, char base[PATH_SIZE],
                       Error *error) {
    const char *path = duel->options->compare;
    GameOptions quiet = unwatched(*rival, true);
    if (!reopen(duel, &quiet, error) || !call_step(duel, "rival", error)) return false;
    const char *place = step_result(duel);
    if (strcmp(place, "base") == 0) {
        rival->base = base;
        return files_absolute(path, base, error);
    }
    if (strcmp(place, "game") == 0) {
        rival->game = path;
        return true;
    }
    int slot = (int)strtol(place, NULL, 10) - 1;
    for (int i = 0; i < rival->mods.count; i++) paths[i] = rival->mods.items[i];
    paths[slot] = path;
    rival->mods = (Words){paths, rival->mods.count + (slot == rival->mods.count)};
    return true;
}

static bool fight_version(Duel *duel, const GameOptions *options, Error *error) {
    return reopen(duel, options, error) && call_step(duel, "prepare", error) &&
           fight_all(duel, error);
}

static bool fight_versions(Duel *duel, const char **paths, char base[PATH_SIZE], Error *error) {
    GameOptions last = *duel->typed;
    last.threads = 1; // a fork would have none of the others
    if (duel->options->compare) {
        GameOptions first = unwatched(last, false);
        if (!find_rival(duel, &last, paths, base, error) || !fight_version(duel, &first, error))
            return false;
        duel->second = true;
    }
    return fight_version(duel, &last, error);
}

static bool report_own(const Duel *duel, Error *error) {
    char path[64];
    snprintf(path, sizeof path, "/proc/self/fd/%d", fileno(duel->lines));
    Duel finished = *duel;
    finished.files = (Words){(const char *[]){path}, 1};
    return call_step(&finished, "report", error);
}

bool duel_run(const GameOptions *game, const DuelOptions *options, Error *error) {
    Duel duel = {.typed = game, .options = options, .lines = tmpfile(), .started = clock_seconds()};
    if (!duel.lines) return error_set(error, "cannot make a temporary file: %s", strerror(errno));
    duel.total = fights_of(options) * (options->compare ? 2 : 1);
    duel.has_bar = isatty(STDERR_FILENO) && fights_of(options) > 1 &&
                   !(options->json && isatty(STDOUT_FILENO));
    char base[PATH_SIZE];
    const char **paths = heap_alloc((size_t)game->mods.count + 1, sizeof *paths);
    bool ok = fight_versions(&duel, paths, base, error) && report_own(&duel, error);
    session_close(duel.session);
    free((void *)paths);
    fclose(duel.lines);
    return ok;
}

bool duel_merge(const GameOptions *game, const DuelOptions *options, Words files, Error *error) {
    Duel duel = {.typed = game, .options = options, .files = files};
    GameOptions quiet = unwatched(*game, true);
    bool ok = reopen(&duel, &quiet, error) && call_step(&duel, "merge", error);
    session_close(duel.session);
    return ok;
}
