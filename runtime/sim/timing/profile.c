#include "sim/timing/profile.h"

#include "base/hash.h"
#include "base/heap.h"
#include "files/host/user.h"
#include "system/clock.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

// Any beyond these are left in their pass's own time.
enum { MOST_ACCOUNTS = 2048, SLOT_COUNT = 2 * MOST_ACCOUNTS };

const char *const PASS_NAMES[TICK_PASSES] = {"sight", "events",     "states", "paths",
                                             "crowd", "travel",     "bodies", "animation",
                                             "touch", "projectiles"};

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
    fputs("[{\"name\":\"thread_name\",\"ph\":\"M\",\"pid\":1,\"tid\":1,"
          "\"args\":{\"name\":\"simulation\"}}",
          file);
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
    array_free(NULL, &profile->accounts);
    array_free(NULL, &profile->slots);
    free(profile->path);
    free(profile);
}

static double end_charge(Profile *profile) {
    double now = clock_seconds();
    if (profile->charged) {
        Account *account = &profile->accounts.items[profile->charged - 1];
        account->tick_seconds[profile->pass - PASS_EVENTS] += now - profile->charged_at;
        account->tick_calls[profile->pass - PASS_EVENTS]++;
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
    while (slots[at] && profile->accounts.items[slots[at] - 1].hash != hash)
        at = (at + 1) % SLOT_COUNT;
    if (!slots[at] && profile->accounts.count < MOST_ACCOUNTS) {
        Account account = {.hash = hash};
        copy_name(account.type, sizeof account.type, type);
        copy_name(account.state, sizeof account.state, state);
        array_push(NULL, &profile->accounts, account);
        slots[at] = profile->accounts.count;
    }
    profile->charged = slots[at];
}

// A byte that is no part of a character is written as the character with its number.
static void write_text(FILE *file, const char *text, size_t length) {
    for (size_t i = 0; i < length;) {
        int32_t code;
        ssize_t size = utf8proc_iterate((const uint8_t *)text + i, (ssize_t)(length - i), &code);
        if (size < 1 || code < ' ' || code == '"' || code == '\\') {
            fprintf(file, "\\u%04x", (unsigned char)text[i++]);
        } else {
            i += fwrite(text + i, 1, (size_t)size, file) ? (size_t)size : length;
        }
    }
}

// Leaves the span open after its name. Times are whole nanoseconds, so that spans nest exactly.
static void open_span(const Profile *profile, const char *category, double from, double to) {
    long long start = (long long)((from - profile->origin) * 1e9),
              length = (long long)((to - profile->origin) * 1e9) - start;
    fprintf(profile->file,
            ",\n{\"cat\":\"%s\",\"ph\":\"X\",\"pid\":1,\"tid\":1,\"ts\":%lld.%03lld,"
            "\"dur\":%lld.%03lld,\"name\":\"",
            category, start / 1000, start % 1000, length / 1000, length % 1000);
}

static size_t mod_length(const Account *account) {
    return strcspn(account->type, ":");
}

static bool same_mod(const Account *a, const Account *b) {
    return strncmp(a->type, b->type, mod_length(a) + 1) == 0;
}

// Actors take turns, so each state's calls are written as one span, and each mod's side by side.
// Gives where the next mod's starts.
static double write_mod(Profile *profile, Account *first, int part, double from) {
    const Account *end = profile->accounts.items + profile->accounts.count;
    double to = from;
    for (const Account *account = first; account < end; account++)
        to += same_mod(account, first) ? account->tick_seconds[part] : 0;
    open_span(profile, "mod", from, to);
    write_text(profile->file, first->type, mod_length(first));
    fputs("\"}", profile->file);
    for (Account *account = first; account < end; account++) {
        if (!account->tick_calls[part] || !same_mod(account, first)) continue;
        open_span(profile, "state", from, from + account->tick_seconds[part]);
        from += account->tick_seconds[part];
        write_text(profile->file, account->type, strlen(account->type));
        fputs(account->state[0] ? "." : "", profile->file);
        write_text(profile->file, account->state, strlen(account->state));
        fprintf(profile->file, "\",\"args\":{\"calls\":%u}}", account->tick_calls[part]);
        account->tick_calls[part] = 0;
    }
    return to;
}

static void write_tick(Profile *profile, int64_t tick, uint32_t actors) {
    open_span(profile, "tick", profile->starts[0], profile->starts[TICK_PASSES]);
    fprintf(profile->file, "tick\",\"args\":{\"tick\":%lld,\"actors\":%u}}", (long long)tick,
            actors);
    for (int pass = 0; pass < TICK_PASSES; pass++) {
        double from = profile->starts[pass];
        open_span(profile, "pass", from, profile->starts[pass + 1]);
        fprintf(profile->file, "%s\"}", PASS_NAMES[pass]);
        if (pass != PASS_EVENTS && pass != PASS_STATES) continue;
        for (uint32_t i = 0; i < profile->accounts.count; i++) {
            Account *account = &profile->accounts.items[i];
            if (account->tick_calls[pass - PASS_EVENTS])
                from = write_mod(profile, account, pass - PASS_EVENTS, from);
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
    for (uint32_t i = 0; i < profile->accounts.count; i++) {
        Account *account = &profile->accounts.items[i];
        account->seconds += account->tick_seconds[0] + account->tick_seconds[1];
        account->calls += account->tick_calls[0] + account->tick_calls[1];
    }
}

void profile_end_tick(Profile *profile, int64_t tick, uint32_t actors) {
    if (!profile) return;
    profile_begin(profile, TICK_PASSES);
    if (!profile->muted) add_to_totals(profile);
    if (!profile->muted && profile->file) write_tick(profile, tick, actors);
    for (uint32_t i = 0; i < profile->accounts.count; i++) {
        Account *account = &profile->accounts.items[i];
        memset(account->tick_seconds, 0, sizeof account->tick_seconds);
        memset(account->tick_calls, 0, sizeof account->tick_calls);
    }
}

void profile_clear_totals(Profile *profile) {
    memset(profile->seconds, 0, sizeof profile->seconds);
    profile->longest = profile->ticks = 0;
    for (uint32_t i = 0; i < profile->accounts.count; i++) {
        profile->accounts.items[i].seconds = 0;
        profile->accounts.items[i].calls = 0;
    }
}
