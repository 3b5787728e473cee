// What a quick save of 10,000 knights costs the frames of a window, as a line of JSON. It runs the
// real play loop and view, and leaves out only the rendering. Times are the main thread's.
#include "app/natives/natives.h"
#include "app/session/play.h"
#include "system/clock.h"
#include "tests/bench/measure.h"

#include <stdio.h>

enum { WARM_FRAMES = 70, PLAIN_FRAMES = 60 };

static Session *start(void) {
    static char base[PATH_SIZE];
    static const char knights[] =
        "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
        "player:set('health', 1e9) player:heal(1e9) for i = 0, 9999 do "
        "aggro.world.spawn('base:knight', vec3(i % 100 * 1.9 - 95, 0, i // 100 * 1.9 - 95)) end";
    GameOptions options = {.natives = NATIVES, .base = base, .threads = 1, .dev = true};
    PlayOptions play = {.level = "tests/bench/plain.lua", .skip_title = true, .unseen = true};
    Error error;
    Session *session = files_absolute(".", base, &error) ? session_open(&options, &error) : NULL;
    if (!session || !play_begin(session, play, &error) ||
        !session_change(session, CHANGE_CONSOLE, knights, sizeof knights - 1, &error))
        log_fatal(error.message);
    return session;
}

static double frame(Session *session) {
    double before = thread_seconds();
    play_unseen_frame(session, 1);
    return thread_seconds() - before;
}

static bool is_saving(Session *session) {
    lua_State *L = session->game.host.view->L;
    if (luaL_dostring(L, "return require('kernel.view.save_queue').saves()[1]"))
        log_fatal(lua_tostring(L, -1));
    bool any = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return any;
}

int main(void) {
    Session *session = start();
    if (session->game.world->order.count < 10000) log_fatal("the knights are missing");
    double plain = 0, worst = 0, after = 0;
    for (int i = 0; i < WARM_FRAMES; i++) frame(session);
    for (int i = 0; i < PLAIN_FRAMES; i++) plain += frame(session) / PLAIN_FRAMES;
    Binding key = {(int16_t)control_from_name("f5", &(Suggestion){.wanted = "f5"}), 1};
    controls_tap(&session->game.host.window->controls, key);
    double began = clock_seconds();
    for (int i = 0; i < 2 || is_saving(session); i++) worst = fmax(worst, frame(session));
    double written = clock_seconds() - began;
    for (int i = 0; i < PLAIN_FRAMES; i++) after += frame(session) / PLAIN_FRAMES;
    printf("{\"scene\":\"saving\",\"frame_ms\":%.1f,\"worst_frame_ms\":%.1f,\"written_ms\":%.0f,"
           "\"frame_after_ms\":%.1f,\"world_mb\":%zu}\n",
           1000 * plain, 1000 * worst, 1000 * written, 1000 * after,
           arena_used(session->game.world->arena) >> 20);
    play_end(session);
    session_close(session);
    return 0;
}
