#include "files/extensions.h"

#include "files/names.h"

enum { MOST_ENDINGS = 40 };

static const struct {
    const char *name, *endings[MOST_ENDINGS];
} KINDS[CONTENT_KINDS] = {
    [CONTENT_SCRIPT] = {"script", {".lua"}},
    [CONTENT_MODEL] = {"model", {".glb", ".gltf", ".fbx", ".obj", ".map", ".vrm"}},
    [CONTENT_PART] = {"part", {".bin", ".glbin", ".glbuf", ".mtl"}},
    [CONTENT_IMAGE] = {"image",
                       {".png", ".jpg", ".jpeg", ".webp", ".tga", ".bmp", ".jfif", ".jpe", ".dib"}},
    // All that libsndfile reads.
    [CONTENT_SOUND] = {"sound", {".wav",  ".ogg",  ".opus", ".flac", ".mp3", ".aiff", ".aif",
                                 ".aifc", ".oga",  ".wave", ".bwf",  ".w64", ".rf64", ".caf",
                                 ".au",   ".snd",  ".mp2",  ".mp1",  ".m1a", ".voc",  ".iff",
                                 ".svx",  ".8svx", ".sf",   ".nist", ".sph", ".paf",  ".pvf",
                                 ".avr",  ".htk",  ".sds",  ".wve",  ".xi",  ".mpc"}},
    [CONTENT_SHADER] = {"shader", {".vert", ".frag", ".glsl"}},
    [CONTENT_FONT] = {"font", {".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2"}},
};

Content content_of(const char *path) {
    for (Content content = 0; content < CONTENT_KINDS; content++) {
        for (const char *const *ending = KINDS[content].endings; *ending; ending++) {
            if (name_ends(path, *ending)) return content;
        }
    }
    return CONTENT_NONE;
}

const char *content_name(Content content) {
    return KINDS[content].name;
}

const char *const *content_endings(Content content) {
    return KINDS[content].endings;
}

bool content_expect(const char *path, Content content, Error *error) {
    if (content_of(path) == content) return true;
    const char *const *endings = KINDS[content].endings;
    error_set(error, "cannot load %s: %s %s is a %s", path, content == CONTENT_IMAGE ? "an" : "a",
              KINDS[content].name, *endings);
    while (*++endings)
        error_set(error, "%s%s %s", error->message, endings[1] ? "," : " or", *endings);
    return error_set(error, "%s file", error->message);
}
