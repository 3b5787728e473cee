#include "content/map/wad_files.h"

#include "base/heap.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_WADS = 64 };

void map_way_to_assets(const char *path, char way[PATH_SIZE]) {
    const char *assets = NULL;
    for (const char *at = path; (at = strstr(at, "/assets/")); at++) assets = at;
    size_t length = 0;
    way[0] = '\0';
    for (const char *at = assets ? assets + strlen("/assets/") : "/"; *at && length < PATH_SIZE / 2;
         at++) {
        if (*at == '/') length += (size_t)snprintf(way + length, PATH_SIZE - length, "../");
    }
}

// Near the map, and then near the top of its assets.
static bool find_near(const char *map_path, const char *name, char found[PATH_SIZE]) {
    static const char *const FOLDERS[] = {"", "wads/", "textures/", "gfx/"};
    char way[PATH_SIZE], relative[PATH_SIZE];
    map_way_to_assets(map_path, way);
    for (size_t i = 0; i < 2 * COUNT_OF(FOLDERS); i++) {
        int length = snprintf(relative, sizeof relative, "%s%s%s", i < COUNT_OF(FOLDERS) ? "" : way,
                              FOLDERS[i % COUNT_OF(FOLDERS)], name);
        if (length < PATH_SIZE && import_find(map_path, relative, found)) return true;
    }
    return false;
}

static bool find_wad(const char *map_path, const char *written, char found[PATH_SIZE]) {
    if (!name_ends(written, ".wad")) return false;
    const char *leaf = name_leaf(written);
    return import_find(map_path, written, found) ||
           (leaf != written && find_near(map_path, written, found)) ||
           find_near(map_path, leaf, found);
}

static void open_wad(WadFiles *wads, Import *import, const char *written) {
    char path[PATH_SIZE];
    if (!find_wad(import->path, written, path)) {
        array_push(NULL, &wads->missing, heap_string(name_leaf(written)));
        return;
    }
    WadFile file = {0};
    Error error;
    if (!files_read(path, &file.bytes, &error) ||
        !wad_open(&file.wad, file.bytes.data, file.bytes.size, &error)) {
        import_warn(import, 0, "%s is left out: %s", path, error.message);
        free(file.bytes.data);
        return;
    }
    import->work += file.bytes.size;
    file.path = heap_string(path);
    array_push(NULL, &wads->files, file);
}

// The game's own file comes before a copy in a WAD.
static void find_palette(WadFiles *wads, const Import *import) {
    char path[PATH_SIZE];
    bool found = find_near(import->path, "palette.lmp", path);
    for (uint32_t i = 0; !found && i < wads->files.count; i++)
        found = import_find(wads->files.items[i].path, "palette.lmp", path);
    Error error;
    if (found && files_read(path, &wads->palette_file, &error)) {
        if (wads->palette_file.size >= PALETTE_SIZE) {
            wads->palette = (const uint8_t *)wads->palette_file.data;
        } else {
            import_warn(import, 0, "%s is left out: a palette has %d bytes", path, PALETTE_SIZE);
        }
    }
    for (uint32_t i = 0; !wads->palette && i < wads->files.count; i++)
        wads->palette = wad_palette(&wads->files.items[i].wad);
}

void wad_files_open(WadFiles *wads, Import *import, const char *list) {
    for (int count = 0; *(list += strspn(list, "; \t")) && import_spend(import, 0); count++) {
        if (count == MOST_WADS) {
            import_warn(import, 0, "only its first %d WADs are read", MOST_WADS);
            break;
        }
        size_t length = strcspn(list, ";"), kept = length < PATH_SIZE ? length : PATH_SIZE - 1;
        while (kept && strchr(" \t", list[kept - 1])) kept--;
        char written[PATH_SIZE];
        snprintf(written, sizeof written, "%.*s", (int)kept, list);
        open_wad(wads, import, written);
        list += length;
    }
    bool needed = false;
    for (uint32_t i = 0; i < wads->files.count; i++)
        needed |= !wads->files.items[i].wad.has_palettes;
    if (needed) find_palette(wads, import);
}

void wad_files_free(WadFiles *wads) {
    for (uint32_t i = 0; i < wads->files.count; i++) {
        free(wads->files.items[i].path);
        free(wads->files.items[i].bytes.data);
    }
    array_free(NULL, &wads->files);
    names_free(&wads->missing);
    free(wads->palette_file.data);
}

bool wad_files_find(WadFiles *wads, Import *import, const char *name, WadTexture *texture) {
    for (uint32_t i = 0; i < wads->files.count; i++) {
        const WadFile *file = &wads->files.items[i];
        if (!import_spend(import, 2 * (uint64_t)file->wad.count)) return false;
        uint32_t index = wad_find(&file->wad, name);
        Error error;
        if (index == file->wad.count) continue;
        if (wad_texture(&file->wad, index, texture, &error)) return true;
        import_warn(import, 0, "the texture %.64s in %s is left out: %s", name, file->path,
                    error.message);
    }
    return false;
}
