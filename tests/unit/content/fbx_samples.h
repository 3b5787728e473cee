// Small FBX files, made in memory as text with ' for ".
#pragma once

#include "tests/unit/content/samples.h"

#define P(name, ...) "P: '" name "', '', '', 'A'," #__VA_ARGS__ "\n"
#define PROPERTIES(list) "Properties70: {\n" list "}\n"
#define LIST(name, count, ...) name ": *" #count " {\na: " #__VA_ARGS__ "\n}\n"
#define OBJECT(kind, id, name, type, body)                                                         \
    kind ": " #id ", 'X::" name "', '" type "' {\n" body "}\n"
#define NODE(id, name, type, list)                                                                 \
    OBJECT("Model", id, name, type, "Version: 232\n" PROPERTIES(list))
#define LINK(held, holder) "C: 'OO'," #held "," #holder "\n"
#define DRIVE(held, holder, property) "C: 'OP'," #held "," #holder ",'" property "'\n"

// Geometry 9: from the origin to 1 along X, and to 2 along Y. It faces +Z.
#define TRIANGLE(more)                                                                             \
    OBJECT("Geometry", 9, "", "Mesh",                                                              \
           LIST("Vertices", 9, 0, 0, 0, 1, 0, 0, 0, 2, 0) LIST("PolygonVertexIndex", 3, 0, 1, -3)  \
               more)
#define METRES P("UnitScaleFactor", 100)

Bytes sample_fbx(const char *settings, const char *objects, const char *connections);
Model read_fbx(const char *settings, const char *objects, const char *connections);

// Of a node in the model's space, while the clip plays.
Affine node_pose(const Model *model, const Clip *clip, float seconds, const char *name);
// Where the vertex at a place in the list of indices is then.
Vec3 corner_pose(const Model *model, const Clip *clip, float seconds, uint32_t corner);
