#include "sim/timing/profile.h"

#include "base/hash.h"
#include "base/heap.h"
#include "base/text.h"
#include "files/host/user.h"
#include "system/clock.h"

#include <assert.h>
#include <errno.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

// Any beyond these are left in their pass's own time.
enum { MOST_STATES = 2048, SLOT_COUNT = 2 * MOST_STATES };
// JSON takes up to six bytes for one of a name.
enum {
    LONGEST_NAME = PROFILE_TYPE_SIZE + PROFILE_STATE_SIZE,
    LONGEST_EVENT = 6 * LONGEST_NAME + 256
};

const char *const PASS_NAMES[TICK_PASSES] = {"sight", "events",     "states", "paths",
                                             "crowd", "travel",     "bodies", "animation",
                                             "touch", "projectiles"};

// Takes the event. 15 digits hold the nanoseconds of a run of eleven days.
static void write_event(const Profile *profile, const char *before, json_t *event) {
    char line[LONGEST_EVENT];
    size_t size = json_dumpb(event, line, sizeof line, JSON_COMPACT | JSON_REAL_PRECISION(15));
    assert(size <= sizeof line);
    fputs(before, profile->file);
    fwrite(line, 1, size, profile->file);
    json_decref(event);
}

Profile *profile_create(const char *path, Error *error) {
    FILE *file = path ? fopen(path, user_is_stream(path) ? "ae" : "we") : NULL;
    if (path && !file) {
        error_set(error, "cannot write the profile %s: %s", path, strerror(errno));
        return NULL;
    }
    Profile *profile = heap_alloc(1, sizeof *profile);
    *profile = (Profile){.file = file, .origin = clock_seconds(), .pass = TICK_PASSES};
    array_resize(NULL, &profile->slots, SLOT_COUNT);
    memset(profile->slots.items, 0, SLOT_COUNT * sizeof(uint32_t));
    if (!file) return profile;
    profile->path = heap_string(path);
    // This form of the format may lack its closing bracket, so a run that is killed can be read.
    write_event(profile, "[",
                json_pack("{ss ss si si s{ss}}", "name", "thread_name", "ph", "M", "pid", 1, "tid",
                          1, "args", "name", "simulation"));
    fflush(file);
    return profile;
}

static void close_file(Profile *profile) {
    bool failed = fputs("]\n", profile->file) == EOF || ferror(profile->file);
    if (fclose(profile->file) != 0 || failed) profile->failure = errno;
    profile->file = NULL;
}

bool profile_finish(Profile *profile, Error *error) {
    if (profile && profile->file) close_file(profile);
    return !profile || !profile->failure ||
           error_set(error, "cannot write the profile %s: %s", profile->path,
                     strerror(profile->failure));
}

void profile_destroy(Profile *profile) {
    if (!profile) return;
    if (profile->file) close_file(profile);
    array_free(NULL, &profile->states);
    array_free(NULL, &profile->slots);
    free(profile->path);
    free(profile);
}

static double end_charge(Profile *profile) {
    double now = clock_seconds();
    if (profile->charged) {
        StateTime *entry = &profile->states.items[profile->charged - 1];
        entry->tick_seconds[profile->pass - PASS_EVENTS] += now - profile->charged_at;
        entry->tick_calls[profile->pass - PASS_EVENTS]++;
    }
    profile->charged = 0;
    return profile->charged_at = now;
}

void profile_begin(Profile *profile, TickPass pass) {
    if (!profile) return;
    double now = end_charge(profile);
    for (int later = (int)pass; later <= TICK_PASSES; later++) profile->starts[later] = now;
    profile->pass = pass;
}

// Names are cut between characters.
static void copy_name(char *to, size_t size, const char *name) {
    size_t length = strnlen(name, size - 1);
    while (length > 0 && (name[length] & 0xc0) == 0x80) length--;
    memcpy(to, name, length);
}

void profile_charge(Profile *profile, const char *type, const char *state) {
    if (profile->pass != PASS_EVENTS && profile->pass != PASS_STATES) return;
    end_charge(profile);
    uint64_t hash = hash_bytes(hash_bytes(0, type, strlen(type) + 1), state, strlen(state));
    uint32_t *slots = profile->slots.items, at = hash % SLOT_COUNT;
    while (slots[at] && profile->states.items[slots[at] - 1].hash != hash)
        at = (at + 1) % SLOT_COUNT;
    if (!slots[at] && profile->states.count < MOST_STATES) {
        StateTime entry = {.hash = hash};
        copy_name(entry.type, sizeof entry.type, type);
        copy_name(entry.state, sizeof entry.state, state);
        array_push(NULL, &profile->states, entry);
        slots[at] = profile->states.count;
    }
    profile->charged = slots[at];
}

// Takes `args`, which may be NULL. Times are whole nanoseconds, so that spans nest exactly.
static void write_span(const Profile *profile, const char *category, const char *name, double from,
                       double to, json_t *args) {
    char repaired[TEXT_REPAIR_SIZE(LONGEST_NAME)];
    text_repair(repaired, name, strlen(name), REPLACEMENT_CHARACTER);
    int64_t start = (int64_t)((from - profile->origin) * 1e9);
    int64_t length = (int64_t)((to - profile->origin) * 1e9) - start;
    write_event(profile, ",\n",
                json_pack("{ss ss si si sf sf ss so*}", "cat", category, "ph", "X", "pid", 1, "tid",
                          1, "ts", (double)start / 1000, "dur", (double)length / 1000, "name",
                          repaired, "args", args));
}

static size_t mod_length(const StateTime *entry) {
    return strcspn(entry->type, ":");
}

static bool same_mod(const StateTime *a, const StateTime *b) {
    return strncmp(a->type, b->type, mod_length(a) + 1) == 0;
}

// Actors take turns, so each state's calls are written as one span, and each mod's side by side.
// Gives where the next mod's starts.
static double write_mod(Profile *profile, StateTime *first, int part, double from) {
    const StateTime *end = profile->states.items + profile->states.count;
    double to = from;
    for (const StateTime *entry = first; entry < end; entry++)
        to += same_mod(entry, first) ? entry->tick_seconds[part] : 0;
    char name[LONGEST_NAME];
    snprintf(name, sizeof name, "%.*s", (int)mod_length(first), first->type);
    write_span(profile, "mod", name, from, to, NULL);
    for (StateTime *entry = first; entry < end; entry++) {
        if (!entry->tick_calls[part] || !same_mod(entry, first)) continue;
        snprintf(name, sizeof name, "%s%s%s", entry->type, entry->state[0] ? "." : "",
                 entry->state);
        write_span(profile, "state", name, from, from + entry->tick_seconds[part],
                   json_pack("{sI}", "calls", (json_int_t)entry->tick_calls[part]));
        from += entry->tick_seconds[part];
        entry->tick_calls[part] = 0;
    }
    return to;
}

static void write_tick(Profile *profile, int64_t tick, uint32_t actors) {
    write_span(profile, "tick", "tick", profile->starts[0], profile->starts[TICK_PASSES],
               json_pack("{sI sI}", "tick", (json_int_t)tick, "actors", (json_int_t)actors));
    for (int pass = 0; pass < TICK_PASSES; pass++) {
        double from = profile->starts[pass];
        write_span(profile, "pass", PASS_NAMES[pass], from, profile->starts[pass + 1], NULL);
        if (pass != PASS_EVENTS && pass != PASS_STATES) continue;
        for (uint32_t i = 0; i < profile->states.count; i++) {
            StateTime *entry = &profile->states.items[i];
            if (entry->tick_calls[pass - PASS_EVENTS])
                from = write_mod(profile, entry, pass - PASS_EVENTS, from);
        }
    }
    if (fflush(profile->file) != 0) close_file(profile);
}

static void add_to_totals(Profile *profile) {
    profile->ticks++;
    for (int pass = 0; pass < TICK_PASSES; pass++)
        profile->seconds[pass] += profile->starts[pass + 1] - profile->starts[pass];
    double whole = profile->starts[TICK_PASSES] - profile->starts[0];
    if (whole > profile->longest) profile->longest = whole;
    for (uint32_t i = 0; i < profile->states.count; i++) {
        StateTime *entry = &profile->states.items[i];
        entry->seconds += entry->tick_seconds[0] + entry->tick_seconds[1];
        entry->calls += entry->tick_calls[0] + entry->tick_calls[1];
    }
}

void profile_end_tick(Profile *profile, int64_t tick, uint32_t actors) {
    if (!profile) return;
    profile_begin(profile, TICK_PASSES);
    if (!profile->muted) add_to_totals(profile);
    if (!profile->muted && profile->file) write_tick(profile, tick, actors);
    for (uint32_t i = 0; i < profile->states.count; i++) {
        StateTime *entry = &profile->states.items[i];
        memset(entry->tick_seconds, 0, sizeof entry->tick_seconds);
        memset(entry->tick_calls, 0, sizeof entry->tick_calls);
    }
}

void profile_clear_totals(Profile *profile) {
    memset(profile->seconds, 0, sizeof profile->seconds);
    profile->longest = profile->ticks = 0;
    for (uint32_t i = 0; i < profile->states.count; i++) {
        profile->states.items[i].seconds = 0;
        profile->states.items[i].calls = 0;
    }
}
