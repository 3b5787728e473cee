#include "app/replay/digests.h"

#include "replay/digest.h"

#include <inttypes.h>
#include <string.h>

// With more actors than this, the scripts' data is checked only once a second.
enum { FEW_ACTORS = 300 };

static Digest take_digest(Game *game, bool with_scripts) {
    Digest digest = digest_world(game->world);
    if (!with_scripts) return digest;
    lua_pushlightuserdata(game->host.simulation->L, &digest);
    script_call(game->host.simulation, "digest", 1, 0, &(Error){0});
    return digest;
}

void digests_add(Recorder *recorder) {
    const World *world = recorder->game->world;
    bool thorough =
        recorder->file.stream && (world->order.count <= FEW_ACTORS || world->tick % TICK_RATE == 0);
    Digest digest = take_digest(recorder->game, thorough);
    recorder_add(recorder, RECORD_DIGEST, NULL, &digest,
                 thorough ? sizeof digest : CHEAP_DIGEST_SIZE);
}

static void add_aspect(Script *simulation, Aspect aspect, uint32_t id, Error *difference) {
    static const char *const words[ASPECT_COUNT] = {
        [ASPECT_PRESENCE] = "the presence",
        [ASPECT_HEALTH] = "the health",
        [ASPECT_GOAL] = "the goal",
        [ASPECT_PLACE] = "the position",
        [ASPECT_PROJECTILES] = "the projectiles",
        [ASPECT_STATE] = "the state",
        [ASPECT_DATA] = "the data",
        [ASPECT_MODS] = "the random numbers or storage",
    };
    lua_State *L = simulation->L;
    lua_pushinteger(L, id);
    lua_pushboolean(L, aspect == ASPECT_MODS);
    if (!script_call(simulation, "name_of", 2, 1, &(Error){0})) lua_pushnil(L);
    error_set(difference, "%s%s %s of %s", difference->message,
              strchr(difference->message, ':') ? ";" : ":", words[aspect], lua_tostring(L, -1));
    lua_pop(L, 1);
}

static void describe(const Recorder *recorder, const Digest *now, const Digest *then,
                     Error *difference) {
    const World *world = recorder->game->world;
    error_set(difference, "tick %" PRId64 " differs", recorder->ticks);
    if (recorder->ticks != world->tick)
        error_set(difference, "%s (its level's tick %" PRId64 ")", difference->message,
                  world->tick);
    for (Aspect aspect = 0; aspect < ASPECT_COUNT; aspect++) {
        if (memcmp(&now->aspects[aspect], &then->aspects[aspect], sizeof now->aspects[0]) == 0)
            continue;
        uint32_t culprit = digest_culprit(now, then, aspect, world->last_id + MOST_OWNERS);
        add_aspect(recorder->game->host.simulation, aspect, culprit, difference);
        if (aspect == ASPECT_PRESENCE) break; // all else follows from that
    }
    if (recorder->played_a_stop)
        error_set(difference,
                  "%s. A script had been stopped, and how far it got depends on the machine",
                  difference->message);
}

void digests_check(Recorder *recorder, Record record) {
    if (!state_is_checking(&recorder->state) || recorder->game->host.rerunning) return;
    size_t size = record.size < sizeof(Digest) ? record.size : sizeof(Digest);
    Digest now = take_digest(recorder->game, size > CHEAP_DIGEST_SIZE), then = now;
    memcpy(&then, record.body, size);
    if (memcmp(&now, &then, sizeof now) == 0) return;
    Error difference;
    describe(recorder, &now, &then, &difference);
    state_fail_digest(&recorder->state, difference.message);
}
