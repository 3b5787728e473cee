#include "render/gl.h"

#include "content/embedded.h"

static bool attach(GLuint program, GLenum stage, const char *name, Error *error) {
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &embedded_find(name)->data, NULL);
    glCompileShader(shader);
    GLint ok;
    char log[900] = "";
    glGetShaderiv(shader, GL_COMPILE_STATUS, &ok);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return ok || error_set(error, "the graphics driver refused %s: %s", name, log);
}

GLuint gl_program(const char *vertex, const char *fragment, Error *error) {
    GLuint program = glCreateProgram();
    if (!attach(program, GL_VERTEX_SHADER, vertex, error) ||
        !attach(program, GL_FRAGMENT_SHADER, fragment, error))
        return 0;
    glLinkProgram(program);
    GLint ok;
    char log[900] = "";
    glGetProgramiv(program, GL_LINK_STATUS, &ok);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    if (!ok) error_set(error, "the graphics driver refused %s with %s: %s", vertex, fragment, log);
    return ok ? program : 0;
}

void gl_set_float(GLuint program, const char *name, float value) {
    glUniform1f(glGetUniformLocation(program, name), value);
}

void gl_set_vec3(GLuint program, const char *name, Vec3 value) {
    glUniform3f(glGetUniformLocation(program, name), value.x, value.y, value.z);
}

void gl_set_matrix(GLuint program, const char *name, const Matrix *value) {
    glUniformMatrix4fv(glGetUniformLocation(program, name), 1, GL_FALSE, value->columns[0]);
}

void gl_attribute(GLuint location, int floats, size_t stride, size_t offset) {
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, floats, GL_FLOAT, GL_FALSE, (GLsizei)stride,
                          (const void *)offset);
}

GLuint gl_texture(GLenum filter, GLenum wrap) {
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, (GLint)filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, (GLint)wrap);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, (GLint)wrap);
    return texture;
}
