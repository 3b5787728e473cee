// What each kind of record means.
#include "app/replay/recorder.h"
#include "base/log.h"
#include "replay/digest.h"
#include "sim/actor/actor.h"

#include <inttypes.h>
#include <string.h>

// With more actors than this, the scripts' data is checked only once a second.
enum { FEW_ACTORS = 300 };

const char *playback_next_action(Record *record, double *held) {
    const char *name = record_name(record);
    if (!name || record->size < sizeof *held) return NULL;
    memcpy(held, record->body, sizeof *held);
    record->body += sizeof *held;
    record->size -= sizeof *held;
    return name;
}

void playback_input(Input *input, Record record) {
    for (int i = 0; i < input->count; i++) input->actions[i].held = input->actions[i].value;
    double held;
    for (const char *name; (name = playback_next_action(&record, &held));) {
        Action *action = input_find(input, name);
        if (action && isfinite(held)) action->held = held;
    }
}

void playback_change(Game *game, Record record) {
    const Recorder *recorder = game->recorder;
    const char *entry = record_name(&record);
    Error failed; // as it did when it was recorded, or else the digests will tell
    if (entry && strcmp(entry, "reload") != 0) {
        if (!simulation_change(game, entry, record.body, record.size, &failed) &&
            recorder->foreign && !recorder->ended)
            log_line("%s", failed.message);
    } else if (entry && (recorder->from < 0 || recorder->ticks < recorder->from)) {
        simulation_reload(game, &failed);
    }
}

void playback_stop(Game *game, Record record) {
    lua_State *L = game->host.simulation->L;
    game->recorder->had_stop = true;
    lua_pushlightuserdata(L, &record);
    lua_pushboolean(L, game->recorder->interrupted);
    script_call(game->host.simulation, "apply_stop", 2, 0,
                &(Error){0}); // or else the digests will tell
}

bool playback_leave(Game *game) {
    game->recorder->foreign = game->recorder->recalling;
    if (!script_call(game->host.simulation, "use_disk", 0, 1, &(Error){0})) return false;
    bool changed = lua_toboolean(game->host.simulation->L, -1);
    lua_pop(game->host.simulation->L, 1);
    return changed;
}

void playback_use_disk(Game *game) {
    Error error;
    bool changed = playback_leave(game);
    game->recorder->unsure |= changed && !game->recorder->strict;
    if (changed && !game->recorder->recalling) game_reload(game, &error);
    if (changed && game->recorder->recalling && !simulation_reload(game, &error))
        error_set(&game->recorder->difference, "the scripts on disk cannot be loaded");
}

static Digest take_digest(Game *game, bool with_scripts) {
    Digest digest = digest_world(game->world);
    if (!with_scripts) return digest;
    lua_pushlightuserdata(game->host.simulation->L, &digest);
    script_call(game->host.simulation, "digest", 1, 0, &(Error){0});
    return digest;
}

void playback_add_digest(Game *game) {
    bool thorough = game->recorder->file &&
                    (game->world->order.count <= FEW_ACTORS || game->world->tick % TICK_RATE == 0);
    Digest digest = take_digest(game, thorough);
    tape_add(&game->recorder->tape, RECORD_DIGEST, NULL, &digest,
             thorough ? sizeof digest : CHEAP_DIGEST_SIZE);
}

static void describe(Game *game, Aspect aspect, uint32_t id, Error *difference) {
    static const char *const words[ASPECT_COUNT] = {
        "the presence",    "the health", "the goal", "the position",
        "the projectiles", "the state",  "the data", "the random numbers or storage"};
    lua_State *L = game->host.simulation->L;
    lua_pushinteger(L, id);
    lua_pushboolean(L, aspect == ASPECT_MODS);
    if (!script_call(game->host.simulation, "name_of", 2, 1, &(Error){0})) lua_pushnil(L);
    error_set(difference, "%s%s %s of %s", difference->message,
              strchr(difference->message, ':') ? ";" : ":", words[aspect], lua_tostring(L, -1));
    lua_pop(L, 1);
}

void playback_check_digest(Game *game, Record record) {
    Recorder *recorder = game->recorder;
    if (recorder->difference.message[0] || recorder->unsure || game->host.rerunning) return;
    size_t size = record.size < sizeof(Digest) ? record.size : sizeof(Digest);
    Digest now = take_digest(game, size > CHEAP_DIGEST_SIZE), then = now;
    memcpy(&then, record.body, size);
    if (memcmp(&now, &then, sizeof now) == 0) return;
    Error *difference = &recorder->difference;
    error_set(difference, "tick %" PRId64 " differs", recorder->ticks);
    if (recorder->ticks != game->world->tick)
        error_set(difference, "%s (its level's tick %" PRId64 ")", difference->message,
                  game->world->tick);
    for (Aspect aspect = 0; aspect < ASPECT_COUNT; aspect++) {
        if (memcmp(&now.aspects[aspect], &then.aspects[aspect], sizeof now.aspects[0]) == 0)
            continue;
        describe(game, aspect,
                 digest_culprit(&now, &then, aspect, game->world->last_id + MOST_OWNERS),
                 difference);
        if (aspect == ASPECT_PRESENCE) break; // all else follows from that
    }
    if (recorder->had_stop)
        error_set(difference,
                  "%s. A script had been stopped, and how far it got depends on the machine",
                  difference->message);
    if (!recorder->strict) log_line("aggro: in this replay, %s", difference->message);
    recorder->ended |= recorder->strict;
}

void playback_note(Tape *tape, const char *key, const char *answer, size_t size) {
    Record known;
    if (!tape_recall(tape, key, SIZE_MAX, &known) || known.size != size ||
        memcmp(known.body, answer, size) != 0)
        tape_add(tape, RECORD_ANSWER, key, answer, size);
}

static void note_origins(Tape *tape, const Origins *origins) {
    for (const Origin *origin = origins->items; origin && origin < origins->items + origins->count;
         origin++) {
        const char *ending = strrchr(origin->path, '.');
        if (!origin->hash || (ending && strcasecmp(ending, ".lua") == 0)) continue;
        char key[PATH_SIZE + 8];
        snprintf(key, sizeof key, "asset %s", origin->path);
        playback_note(tape, key, (const char *)&origin->hash, sizeof origin->hash);
    }
}

void playback_note_assets(Game *game) {
    if (!game->world || recorder_behind(game->recorder)) return;
    const ModelCache *models = &game->world->resources->models;
    for (uint32_t i = 0; i < models->count; i++)
        note_origins(&game->recorder->tape, &models->items[i].origins);
    note_origins(&game->recorder->tape, &game->host.level_origins);
}
