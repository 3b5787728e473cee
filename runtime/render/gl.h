// The few OpenGL chores that every pass shares.
#pragma once

#include "render/camera.h"

#include <epoxy/gl.h>

// From the built-in shaders of those names. Returns 0 and fills `error` if the driver refuses them.
GLuint gl_program(const char *vertex, const char *fragment, Error *error);

// These set a uniform of the program in use.
void gl_set_float(GLuint program, const char *name, float value);
void gl_set_vec3(GLuint program, const char *name, Vec3 value);
void gl_set_matrix(GLuint program, const char *name, const Matrix *value);

// Floats from the bound array buffer.
void gl_attribute(GLuint location, int floats, size_t stride, size_t offset);

// Leaves it bound.
GLuint gl_texture(GLenum filter, GLenum wrap);
