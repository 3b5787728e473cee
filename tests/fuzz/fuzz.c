// libFuzzer's way into each parser that we wrote. AGGRO_FUZZ names the one to try: a model's file
// ending, "zip", "wad", "fbx_parts", "draco", "recording", "text", or a function of parsers.lua.
// Run it from the project's top.
#include "app/natives/natives.h"
#include "app/replay/migration.h"
#include "app/replay/redaction.h"
#include "app/session/session.h"
#include "base/heap.h"
#include "content/load.h"
#include "content/map/map.h"
#include "files/names.h"
#include "tests/fuzz/fbx.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void try_model(const char *ending, Bytes *bytes) {
    char path[32];
    snprintf(path, sizeof path, "fuzz/a.%s", ending);
    Model model = {0};
    Error error;
    if (model_parse(&model, path, bytes, &error)) {
        for (uint32_t i = 0; i < model.indices.count; i++) {
            if (model.indices.items[i] >= model.vertices.count) abort();
        }
    }
    model_free(&model);
}

// As a level reads it: a survey, and then with each entity that names a type cut out.
static void try_map(Bytes *bytes) {
    Model model = {0};
    Error error;
    ModelExtra survey;
    Cutting cutting = {0};
    map_survey(&(Import){.path = "fuzz/a.map", .error = &error}, bytes, &survey);
    map_read(&(Import){.model = &model, .path = "fuzz/a.map", .error = &error}, bytes, &cutting);
    for (uint32_t i = 0; i < cutting.cutouts.count; i++)
        model_free(&cutting.cutouts.items[i].model);
    array_free(NULL, &cutting.cutouts);
    extra_free(&survey);
    model_free(&model);
    try_model("map", bytes);
}

static void try_wad(const Bytes *bytes) {
    static const uint8_t BLACK[PALETTE_SIZE];
    Wad wad;
    WadTexture texture;
    Error error;
    if (!wad_open(&wad, bytes->data, bytes->size, &error)) return;
    const uint8_t *palette = wad_palette(&wad) ? wad_palette(&wad) : BLACK;
    if (wad_find(&wad, "{fence") > wad.count) abort();
    for (uint32_t i = 0; i < wad.count; i++) {
        if (!wad_texture(&wad, i, &texture, &error)) continue;
        free(wad_image(&texture, palette).pixels);
        free(wad_glow(&texture, palette).pixels);
    }
}

static void try_text(Bytes *bytes) {
    char path[PATH_SIZE];
    Error error;
    if (files_sibling("mod/assets/a.gltf", bytes->data, path) && strncmp(path, "mod", 3) != 0)
        abort();
    name_alike(bytes->data, bytes->data + bytes->size / 2);
    if (files_normalize_text("a", bytes, &error) && memchr(bytes->data, '\r', bytes->size)) abort();
}

static void read_tree(const char *path, int depth) {
    Bytes bytes;
    Error error;
    if (files_read(path, &bytes, &error)) free(bytes.data);
    NameList names = depth < 8 ? files_list(path) : (NameList){0};
    for (uint32_t i = 0; i < names.count; i++) {
        char child[2 * PATH_SIZE];
        snprintf(child, sizeof child, "%s/%s", path, names.items[i]);
        read_tree(child, depth + 1);
    }
    names_free(&names);
}

static void try_zip(const Bytes *bytes) {
    int file = memfd_create("zip", 0);
    char path[64];
    Error error;
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    if (write(file, bytes->data, bytes->size) >= 0 && mounts_add(path, "fuzz", &error))
        read_tree("fuzz", 0);
    mounts_clear();
    close(file);
}

static void try_recording(const Bytes *bytes) {
    static Tape tape;
    bool whole;
    Error error;
    Record record, answer;
    double held;
    tape_parse(&tape, "a", bytes->data, bytes->size, &whole, &error);
    migrate_tape(&tape);
    unredact_records(tape.bytes.items, tape.bytes.count);
    for (size_t at = 0; tape_read(&tape, at, &record); at = record.end) {
        const char *key = record.kind == RECORD_ANSWER ? record_name(&record) : NULL;
        if (key && !tape_recall(&tape, key, SIZE_MAX, &answer)) abort();
        while (record_next_action(&record, &held)) continue;
    }
    tape_free(&tape);
}

static Session *session;

static void close_session(void) {
    session_close(session);
}

static void open_session(void) {
    char base[PATH_SIZE];
    Error error;
    if (files_absolute(".", base, &error))
        session =
            session_open(&(GameOptions){.natives = NATIVES, .base = base, .threads = 1}, &error);
    if (!session || luaL_dofile(session->game.host.simulation->L, "tests/fuzz/parsers.lua"))
        abort();
    atexit(close_session);
}

static void try_lua(const char *name, const Bytes *bytes) {
    if (!session) open_session();
    lua_State *L = session->game.host.simulation->L;
    lua_getfield(L, -1, name);
    lua_pushlstring(L, bytes->data, bytes->size);
    if (lua_pcall(L, 1, 0, 0) == LUA_OK) return;
    printf("%s\n", lua_tostring(L, -1));
    fflush(stdout);
    abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *name = getenv("AGGRO_FUZZ");
    Bytes bytes = {memcpy(heap_alloc(size + 1, 1), data, size), size};
    if (!name) abort();
    if (strcmp(name, "zip") == 0) {
        try_zip(&bytes);
    } else if (strcmp(name, "map") == 0) {
        try_map(&bytes);
    } else if (strcmp(name, "wad") == 0) {
        try_wad(&bytes);
    } else if (strcmp(name, "fbx_parts") == 0) {
        try_fbx_parts(bytes.data, bytes.size);
    } else if (strcmp(name, "recording") == 0) {
        try_recording(&bytes);
    } else if (strcmp(name, "text") == 0) {
        try_text(&bytes);
    } else if (strcmp(name, "draco") == 0) {
        try_model("gltf", &bytes);
    } else if (strlen(name) <= strlen("gltf")) {
        try_model(name, &bytes);
    } else {
        try_lua(name, &bytes);
    }
    free(bytes.data);
    return 0;
}
