// What the readers of Wavefront's .obj and .mtl files share.
#pragma once

#include "content/import/import.h"

// Walks a text statement by statement, rewriting it as it goes.
typedef struct {
    char *next, *end;
    uint32_t line, next_line;
    const char *keyword;
    char *rest; // what is left of the statement, with no space at either end
} Statements;

typedef struct {
    char *name;
    Material material;
    Vec3 color;
    bool has_color, has_dissolve;
    float offset[2], scale[2];    // of its texture
    char *mtl_path;               // the path of its .mtl file
    char *texture, *glow_texture; // as it names them
    bool clamped;
} ObjMaterial;

typedef ARRAY(ObjMaterial) ObjMaterials;

Statements statements_of(Bytes *text);
// Joins continued lines, and passes over empty ones and comments.
bool statements_next(Statements *statements);
// Takes up to `most` numbers from the rest, and gives how many. A decimal comma will do.
int statements_numbers(Statements *statements, float *numbers, int most);
// Takes the next word, or gives NULL at the end or at a comment.
char *statements_word(Statements *statements);

// Adds those of the libraries that an `mtllib` statement names. One that is missing is a warning.
bool mtl_read(Import *import, Statements *statement, ObjMaterials *materials);
// Reads the material's textures, if that has not been done.
void mtl_prepare(Import *import, const ObjMaterials *all, ObjMaterial *material);
void mtl_free(ObjMaterials *materials);

// Reads a whole file into the model. It may rewrite the text.
bool obj_read(Import *import, Bytes *text);
