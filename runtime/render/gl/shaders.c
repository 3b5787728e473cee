#include "render/gl/shaders.h"

#include "base/heap.h"
#include "base/log.h"
#include "files/embedded.h"
#include "files/extensions.h"
#include "files/files.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Drivers differ on whether they give a file's number in an error, but all give the line's. So each
// file has a range of lines to itself.
enum { FILE_LINES = 10000, MOST_SOURCES = 100, MOST_INCLUDES = 64, LARGEST_SOURCE = 1 << 18 };

static const char *const STAGES[PROGRAM_COUNT][2] = {
    [PROGRAM_SURFACE] = {"surface.vert", "surface.frag"},
    [PROGRAM_CASTER] = {"caster.vert", "caster.frag"},
    [PROGRAM_SKY] = {"screen.vert", "backdrop.frag"},
    [PROGRAM_SPRITE] = {"sprite.vert", "sprite.frag"},
    [PROGRAM_DECAL] = {"decal.vert", "decal.frag"},
    [PROGRAM_BLOOM] = {"screen.vert", "bloom.frag"},
    [PROGRAM_OVERLAY] = {"overlay.vert", "overlay.frag"},
};
static const char *const FEATURES[] = {"LEVEL",         "TEXTURED", "GLOW_IMAGE", "MASKED",
                                       "BLENDED",       "RULED",    "UNLIT",      "SMOOTH_SKIN",
                                       "LIT_BY_POINTS", "GLOWING",  "STARRY",     "LIT_AT_CORNERS",
                                       "NORMAL_MAPPED", "MORPHED"};
static const char *const SAMPLERS[] = {"image",        "glow_image",   "shadow_map",
                                       "joint_table",  "lightmap",     "noise",
                                       "normal_image", "morph_deltas", "morph_weights"};

typedef struct {
    char *name, *path, *text;
} Source;

typedef struct {
    ProgramKind kind;
    unsigned features;
    Quality quality;
    GLuint name;
} Program;

struct Shaders {
    ARRAY(Source) sources;
    ARRAY(Program) programs;
};

typedef struct {
    ARRAY(char) text;
    int includes;
} Unit;

static Source *find_source(const Shaders *shaders, const char *name) {
    for (uint32_t i = 0; i < shaders->sources.count; i++) {
        if (strcmp(shaders->sources.items[i].name, name) == 0) return &shaders->sources.items[i];
    }
    return NULL;
}

static void source_free(Source *source) {
    free(source->name);
    free(source->path);
    free(source->text);
}

static void set_source(Shaders *shaders, const char *name, const char *path, const char *text) {
    Source source = {heap_string(name), heap_string(path), heap_string(text)};
    Source *old = find_source(shaders, name);
    if (old) {
        source_free(old);
        *old = source;
    } else {
        array_push(NULL, &shaders->sources, source);
    }
}

static bool is_shader(const char *name) {
    return content_of(name) == CONTENT_SHADER;
}

static bool read_source(Shaders *shaders, const char *folder, const char *name, Error *error) {
    char path[2 * PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    Bytes text = {0};
    bool ok = files_read(path, &text, error) && files_normalize_text(path, &text, error);
    if (ok && text.size > LARGEST_SOURCE)
        ok = error_set(error, "%s: a shader may have at most %d bytes", path, LARGEST_SOURCE);
    if (ok && shaders->sources.count == MOST_SOURCES && !find_source(shaders, name))
        ok = error_set(error, "%s: there may be at most %d shader files", path, MOST_SOURCES);
    if (ok) set_source(shaders, name, path, text.data);
    free(text.data);
    return ok;
}

Shaders *shaders_read(const char *const *mods, int count, Error *error) {
    Shaders *shaders = heap_alloc(1, sizeof *shaders);
    for (const EmbeddedFile *file = embedded_files; file->name; file++) {
        if (is_shader(file->name)) set_source(shaders, file->name, file->name, file->data);
    }
    bool ok = true;
    for (int mod = 0; ok && mod < count; mod++) {
        char folder[PATH_SIZE];
        snprintf(folder, sizeof folder, "%s/assets/shaders", mods[mod]);
        NameList names = files_list(folder);
        for (uint32_t i = 0; ok && i < names.count; i++)
            ok = !is_shader(names.items[i]) || read_source(shaders, folder, names.items[i], error);
        names_free(&names);
    }
    if (!ok) shaders_free(shaders);
    return ok ? shaders : NULL;
}

void shaders_free(Shaders *shaders) {
    if (!shaders) return;
    for (uint32_t i = 0; i < shaders->sources.count; i++) source_free(&shaders->sources.items[i]);
    for (uint32_t i = 0; i < shaders->programs.count; i++)
        glDeleteProgram(shaders->programs.items[i].name);
    array_free(NULL, &shaders->sources);
    array_free(NULL, &shaders->programs);
    free(shaders);
}

bool shaders_equal(const Shaders *a, const Shaders *b) {
    bool equal = a->sources.count == b->sources.count;
    for (uint32_t i = 0; equal && i < a->sources.count; i++) {
        const Source *other = find_source(b, a->sources.items[i].name);
        equal = other && strcmp(other->text, a->sources.items[i].text) == 0;
    }
    return equal;
}

// GLSL 3.30 has only part of ASCII, and a strict driver refuses the rest even in a comment.
static char within_glsl(char c) {
    return (char)((unsigned char)c > '~' || strchr("\"'`$@", c) ? '?' : c);
}

static void append(Unit *unit, const char *text, size_t size) {
    for (size_t i = 0; i < size; i++) array_push(NULL, &unit->text, within_glsl(text[i]));
    array_push(NULL, &unit->text, '\n');
}

static void append_directive(Unit *unit, const char *directive, const char *name, long value) {
    char line[80];
    append(unit, line, (size_t)snprintf(line, sizeof line, "#%s %s %ld", directive, name, value));
}

// Follows each `#include "name"`, and leaves out `#version`, which the unit already has.
static bool append_source(const Shaders *shaders, Unit *unit, const Source *source, Error *error) {
    long base = (source - shaders->sources.items + 1) * FILE_LINES, line = 1;
    append_directive(unit, "line", "", base + line);
    for (const char *text = source->text; *text; line++) {
        size_t size = strcspn(text, "\n"), indent = strspn(text, " \t");
        char name[100];
        if (text[indent] == '#' && sscanf(text + indent, "#include \"%99[^\"\n]", name) == 1) {
            const Source *included = find_source(shaders, name);
            if (!included)
                return error_set(error, "%s:%ld: there is no shader \"%s\" to include",
                                 source->path, line, name);
            if (++unit->includes > MOST_INCLUDES)
                return error_set(error, "%s:%ld: \"%s\" is included in a circle, or too often",
                                 source->path, line, name);
            if (!append_source(shaders, unit, included, error)) return false;
            append_directive(unit, "line", "", base + line + 1);
        } else {
            append(unit, text, strncmp(text + indent, "#version", 8) == 0 ? 0 : size);
        }
        text += size + (text[size] == '\n');
    }
    return true;
}

// Mesa writes "0:12(3): ...", NVIDIA "0(12) : ..." and others "ERROR: 0:12: ...".
static bool explain(const Shaders *shaders, const Source *stage, const char *log, Error *error) {
    const char *first = strcasestr(log, "error");
    while (first && first > log && first[-1] != '\n') first--;
    if (!first) first = log;
    for (const char *at = first; *at && *at != '\n'; at++) {
        if ((*at != ':' && *at != '(') || !isdigit((unsigned char)at[1])) continue;
        char *rest;
        long number = strtol(at + 1, &rest, 10), file = number / FILE_LINES - 1;
        if (file < 0 || file >= (long)shaders->sources.count) break;
        rest += strspn(rest, "0123456789(): ");
        return error_set(error, "%s:%ld: %.*s", shaders->sources.items[file].path,
                         number % FILE_LINES, (int)strcspn(rest, "\n"), rest);
    }
    return error_set(error, "%s:1: %.*s", stage->path, (int)strcspn(first, "\n"), first);
}

static bool attach(const Shaders *shaders, Program program, int stage, Error *error) {
    static const char VERSION[] = "#version 330 core";
    const Source *source = find_source(shaders, STAGES[program.kind][stage]);
    Unit unit = {0};
    append(&unit, VERSION, sizeof VERSION - 1);
    append_directive(&unit, "define", "QUALITY", program.quality);
    append_directive(&unit, "define", "CASCADES", PRESETS[program.quality].cascades);
    for (size_t i = 0; i < COUNT_OF(FEATURES); i++)
        append_directive(&unit, "define", FEATURES[i], program.features >> i & 1);
    GLint ok = append_source(shaders, &unit, source, error);
    if (ok) {
        GLuint shader = glCreateShader(stage ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 1, (const char *[]){unit.text.items},
                       &(GLint){(GLint)unit.text.count});
        glCompileShader(shader);
        char log[4000] = "";
        glGetShaderiv(shader, GL_COMPILE_STATUS, &ok);
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        if (!ok) explain(shaders, source, log, error);
        glAttachShader(program.name, shader);
        glDeleteShader(shader);
    }
    array_free(NULL, &unit.text);
    return ok;
}

static bool link_stages(const Shaders *shaders, Program program, Error *error) {
    glLinkProgram(program.name);
    GLint ok;
    char log[900] = "";
    glGetProgramiv(program.name, GL_LINK_STATUS, &ok);
    glGetProgramInfoLog(program.name, sizeof log, NULL, log);
    return ok || error_set(error, "%s:1: it does not link with %s: %.*s",
                           find_source(shaders, STAGES[program.kind][1])->path,
                           find_source(shaders, STAGES[program.kind][0])->path,
                           (int)strcspn(log, "\n"), log);
}

static GLuint compile(const Shaders *shaders, Program program, Error *error) {
    program.name = glCreateProgram();
    if (!attach(shaders, program, 0, error) || !attach(shaders, program, 1, error) ||
        !link_stages(shaders, program, error)) {
        glDeleteProgram(program.name);
        return 0;
    }
    glUseProgram(program.name);
    for (size_t unit = 0; unit < COUNT_OF(SAMPLERS); unit++)
        glUniform1i(glGetUniformLocation(program.name, SAMPLERS[unit]), (GLint)unit);
    glUseProgram(0);
    return program.name;
}

bool shaders_check(const Shaders *shaders, Error *error) {
    static const unsigned MIXES[] = {0,
                                     ~(unsigned)(FEATURE_UNLIT | FEATURE_LIT_AT_CORNERS |
                                                 FEATURE_NORMAL_MAPPED | FEATURE_MORPHED),
                                     FEATURE_UNLIT | FEATURE_SMOOTH_SKIN};
    for (int quality = 0; quality < QUALITY_COUNT; quality++) {
        for (int kind = 0; kind < PROGRAM_COUNT; kind++) {
            for (size_t mix = 0; mix < (kind == PROGRAM_SURFACE ? 3U : 2U); mix++) {
                GLuint name = compile(shaders, (Program){kind, MIXES[mix], quality, 0}, error);
                if (!name) return false;
                glDeleteProgram(name);
            }
        }
    }
    return true;
}

GLuint shaders_program(Shaders *shaders, ProgramKind kind, unsigned features, Quality quality) {
    for (uint32_t i = 0; i < shaders->programs.count; i++) {
        const Program *known = &shaders->programs.items[i];
        if (known->kind == kind && known->features == features && known->quality == quality)
            return known->name;
    }
    Error error;
    Program program = {kind, features, quality, 0};
    program.name = compile(shaders, program, &error);
    if (!program.name) log_line("%s", error.message);
    if (!program.name && features & FEATURE_NORMAL_MAPPED) {
        Program plain = {kind, features & ~(unsigned)FEATURE_NORMAL_MAPPED, quality, 0};
        program.name = compile(shaders, plain, &error);
    }
    if (!program.name) {
        Shaders *built_in = shaders_read(NULL, 0, &error);
        program.name = compile(built_in, program, &error);
        shaders_free(built_in);
    }
    array_push(NULL, &shaders->programs, program);
    return program.name;
}
