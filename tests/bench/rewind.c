// What rewinding costs in one base level, as a line of JSON: bench-rewind LEVEL [MINUTES]
// Two games take turns at the same fight, and only one keeps a history. The player cannot die or
// leave, and runs about, looking round, without killing anyone.
#include "app/natives/natives.h"
#include "app/session/seeking.h"
#include "tests/bench/measure.h"

#include <stdio.h>
#include <stdlib.h>

static Session *start(const char *level, bool rewinds) {
    static char base[PATH_SIZE];
    static const char immortal[] =
        "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
        "player:set('health', 1e9) player:heal(1e9) "
        "for _, gate in ipairs(aggro.world.actors({ type = 'base:gate' })) do gate:remove() end";
    Error error;
    Session *session = files_absolute(".", base, &error)
                           ? session_open(&(GameOptions){.natives = NATIVES,
                                                         .base = base,
                                                         .threads = 1,
                                                         .dev = true,
                                                         .rewinds = rewinds},
                                          &error)
                           : NULL;
    if (!session || !session_start_level(session, level, &error) ||
        !session_change(session, CHANGE_CONSOLE, immortal, sizeof immortal - 1, &error))
        log_fatal(error.message);
    return session;
}

static void play(Session *session, int ticks, double *spent) {
    double before = thread_seconds();
    Action *yaw = input_find(&session->game.world->input, "aim_yaw"),
           *forward = input_find(&session->game.world->input, "forward");
    for (int i = 0; i < ticks; i++) {
        yaw->held = 140 * sin((double)session->game.world->tick / 170);
        forward->held = session->game.world->tick / 240 % 3 != 0;
        session_tick(session);
    }
    *spent += thread_seconds() - before;
}

int main(int count, char **words) {
    if (count < 2) log_fatal("give a level");
    int64_t ticks = (count > 2 ? strtol(words[2], NULL, 10) : 12) * 60 * TICK_RATE;
    Session *plain = start(words[1], false), *kept = start(words[1], true);
    play(plain, TICK_RATE, &(double){0});
    play(kept, TICK_RATE, &(double){0});
    double without = 0, with = 0, worst = 0, total = 0;
    double aside = thread_seconds() - processor_seconds();
    size_t most = 0;
    for (int64_t tick = TICK_RATE; tick < ticks; tick += 20) {
        play(plain, 20, &without);
        play(kept, 20, &with);
        most = rewind_bytes(kept->rewind) > most ? rewind_bytes(kept->rewind) : most;
    }
    if (kept->game.world->tick != ticks) log_fatal("the level changed");
    aside += processor_seconds() - thread_seconds();
    // The tick before a checkpoint is the furthest from one.
    const Checkpoints *checkpoints = &kept->rewind->checkpoints;
    uint32_t stretches = checkpoints->list.count - 1;
    for (uint32_t i = stretches; i > 0; i--) {
        double before = processor_seconds();
        session_seek(kept, checkpoints->list.items[i].tick - 1);
        double took = processor_seconds() - before;
        worst = fmax(worst, took);
        total += took;
    }
    printf("{\"scene\":\"%s\",\"tick_us\":%.1f,\"recording_percent\":%.1f,"
           "\"on_another_thread_percent\":%.1f,\"history_mb\":%.0f,\"history_s\":%.0f,"
           "\"furthest_seek_mean_ms\":%.1f,\"furthest_seek_worst_ms\":%.1f}\n",
           words[1], 1e6 * without / (double)ticks, 100 * (with / without - 1),
           100 * aside / without, (double)most / (1 << 20),
           (double)(ticks - rewind_first_tick(kept->rewind)) / TICK_RATE,
           1000 * total / (double)stretches, 1000 * worst);
    session_close(kept);
    session_close(plain);
    return 0;
}
