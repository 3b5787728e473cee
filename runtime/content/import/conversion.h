// What Aggro and its converter agree on. That is a program of its own, which holds Assimp and
// Draco. They are large, slow to start, and can crash or hang on a damaged file.
//
// Its one argument is the job, and its standard input the data. If it exits with 0, its output is a
// line that is empty or holds a warning, and then the result. If it exits with CONVERTER_REFUSED,
// its output is the reason.
#pragma once

#include <stdint.h>

enum { CONVERTER_REFUSED = 3 };

// An FBX file becomes a .glb.
#define JOB_FBX "fbx"
// Any number of Draco meshes, each after a uint32_t with its size. For each, the result has a
// DracoMesh, a uint32_t for each corner, and each attribute as a DracoAttribute and its values.
#define JOB_DRACO "draco"

typedef struct {
    uint32_t vertices, corners, attributes;
} DracoMesh;

typedef struct {
    uint32_t id;
    uint32_t type;   // as glTF's componentType
    uint32_t stride; // the bytes of one vertex
} DracoAttribute;
