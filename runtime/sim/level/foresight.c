#include "sim/level/foresight.h"

#include "nav/survey/survey.h"

#include <stdlib.h>
#include <string.h>

// In tiles, which take about 2 ms each.
enum { SMALL_LEVEL = 12, LARGE_LEVEL = 100, MOST_GUESSED = 12000 };

typedef struct {
    NavSize size;
    float distance;
} Guess;

static void note(Foresight *foresight, NavNeed need) {
    NavNeed *needs = foresight->needs;
    for (uint32_t i = 0; i < foresight->count; i++) {
        if (need_equal(needs[i], need)) return;
    }
    if (foresight->count == MOST_FORESEEN)
        memmove(needs, needs + 1, --foresight->count * sizeof *needs);
    needs[foresight->count++] = need;
    foresight->revision++;
}

void foresight_note(Foresight *foresight, NavSize size, LeapLimits leaps) {
    size = bake_size_class(size);
    if (leap_limits_any(leaps)) note(foresight, (NavNeed){size, survey_reach(leaps.across)});
    note(foresight, (NavNeed){.size = size});
}

static void add(Level *level, NavNeed need, bool is_urgent) {
    if (level_has_navmesh(level, need) || bake_queue_has(level->ahead, need)) return;
    const Geometry *geometry = &level->geometry;
    Bake *plan = bake_plan(geometry, need.size, level->limits, level->threads);
    if (need.reach > 0 ? survey_is_cached(geometry, plan, need.reach)
                       : bake_is_cached(plan, geometry)) {
        bake_free(plan);
    } else {
        bake_queue_add(level->ahead, need, plan, is_urgent);
    }
}

static Guess guess_at(const Foresight *foresight, NavSize size) {
    Guess guess = {size, INFINITY};
    for (uint32_t i = 0; i < foresight->count; i++) {
        NavSize known = foresight->needs[i].size;
        float distance =
            fabsf(logf(size.radius / known.radius)) + fabsf(logf(size.height / known.height));
        guess.distance = minf(guess.distance, distance);
    }
    return guess;
}

static int by_distance(const void *left, const void *right) {
    const Guess *a = left, *b = right;
    return (a->distance > b->distance) - (a->distance < b->distance);
}

// A spawn's own props, or `set`, can give any size. Those most like the known ones come first.
static void add_guesses(const Foresight *foresight, Level *level, uint32_t most) {
    Guess guesses[SIZE_CLASSES];
    for (uint32_t i = 0; i < SIZE_CLASSES; i++) guesses[i] = guess_at(foresight, bake_nth_class(i));
    qsort(guesses, SIZE_CLASSES, sizeof *guesses, by_distance);
    for (uint32_t i = 0; i < most && i < SIZE_CLASSES; i++)
        add(level, (NavNeed){.size = guesses[i].size}, false);
}

static void fill(const Foresight *foresight, Level *level, bool watched) {
    uint32_t tiles = bake_tile_count(&level->geometry, DEFAULT_SIZE, level->limits);
    if (tiles < (watched ? SMALL_LEVEL : LARGE_LEVEL)) return;
    if (!level->ahead) level->ahead = bake_queue_create(level->limits);
    bake_queue_stop(level->ahead);
    for (uint32_t i = 0; i < foresight->count; i++) add(level, foresight->needs[i], true);
    if (watched && tiles >= LARGE_LEVEL) add_guesses(foresight, level, MOST_GUESSED / tiles);
}

void foresight_follow(const Foresight *foresight, Level *level, bool watched) {
    if (level->foreseen != foresight->revision) fill(foresight, level, watched);
    level->foreseen = foresight->revision;
    bake_queue_start(level->ahead, &level->geometry, level->bvh);
}
