// The last minute of play, written as a recording or as a spec.
#include "app/game/reload.h"
#include "app/natives/openers.h"
#include "app/session/seeking.h"
#include "base/progress.h"
#include "bindings/vm/arguments.h"

#include <errno.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MINUTE = 60 * TICK_RATE };

// Only the game from its very start plays out exactly, so all of it is there, and a replay hurries
// to the last minute.
static bool report_recording(Session *session, const char *path, Error *error) {
    Tape *tape = &session->recorder->tape;
    recorder_note_assets(session->recorder);
    size_t end = tape->bytes.count;
    int64_t from = session->recorder->ticks - MINUTE;
    tape_add(tape, RECORD_ANSWER, SHOW_FROM, &from, sizeof from);
    bool ok = recording_file_write(path, tape, error);
    tape_cut(tape, end);
    return ok;
}

// A list with a table for each tick: the actions that change at it.
static void push_input(lua_State *L, const Tape *tape, size_t from, size_t to) {
    lua_newtable(L);
    for (Record record; from < to && tape_read(tape, from, &record); from = record.end) {
        if (record.kind != RECORD_TICK) continue;
        lua_newtable(L);
        double held;
        for (const char *name; (name = record_next_action(&record, &held));) {
            lua_pushnumber(L, held);
            lua_setfield(L, -2, name);
        }
        lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
    }
}

// In a fork, which must leave the window, the sound and the recording's file to its parent.
static bool write_spec(Session *session, const char *stem, Error *error) {
    Game *game = &session->game;
    Recorder *recorder = session->recorder;
    size_t end = recorder->cursor;
    progress_watch(NULL, NULL);
    game->host.muted = true;
    recorder->file = (RecordingFile){0};
    session_seek(session, game->world->tick - MINUTE);
    size_t start = recorder->cursor;
    session->recorder = NULL;
    session->rewind = NULL;
    game->host.rerunning = true;
    if (!game_reload_simulation(game, error)) return false; // the spec will run the scripts on disk
    lua_pushstring(game->host.simulation->L, stem);
    push_input(game->host.simulation->L, &recorder->tape, start, end);
    return script_call(game->host.simulation, "write_spec", 2, 0, error);
}

// Finding how the spec ends means loading its save, which would end the game being played.
// `stem` is a path without its ending.
static bool report_spec(Session *session, const char *stem, Error *error) {
    int ends[2];
    if (pipe(ends) != 0) return error_set(error, "cannot write a spec: %s", strerror(errno));
    fflush(NULL);
    pid_t child = fork();
    if (child == 0)
        _exit(!write_spec(session, stem, error) && write(ends[1], error, sizeof *error) > 0);
    close(ends[1]);
    error_set(error, "cannot write a spec: %s", child < 0 ? strerror(errno) : "its process died");
    int status = 1;
    bool silent = read(ends[0], error, sizeof *error) == 0;
    close(ends[0]);
    return child > 0 && waitpid(child, &status, 0) == child && silent && status == 0;
}

static int report_with(lua_State *L,
                       bool (*report)(Session *session, const char *path, Error *error)) {
    Error error;
    bool ok = report(session_of(L), check_string(L, 1, "path"), &error);
    lua_pushboolean(L, ok);
    lua_pushstring(L, ok ? NULL : error.message);
    return 2;
}

static int reports_recording(lua_State *L) {
    return report_with(L, report_recording);
}

static int reports_spec(lua_State *L) {
    return report_with(L, report_spec);
}

void open_bug_reports(lua_State *L) {
    script_module(
        L, "reports", "",
        (luaL_Reg[]){{"recording", reports_recording}, {"spec", reports_spec}, {NULL, NULL}});
}
