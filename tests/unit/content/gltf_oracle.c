#include "tests/unit/content/gltf_oracle.h"

#include <jansson.h>
#include <string.h>

enum { MOST_NODES = 128 };

typedef struct {
    double at[4][4]; // by row
} Matrix;

typedef struct {
    json_t *root;
    const char *buffer;
    double parts[MOST_NODES][3][4]; // translation, rotation and scale
    Matrix world[MOST_NODES];
    Corners corners;
} Oracle;

static const char *const PARTS[] = {"translation", "rotation", "scale"};

static size_t whole(const json_t *object, const char *key) {
    return (size_t)json_integer_value(json_object_get(object, key));
}

static bool says(const json_t *object, const char *key, const char *text) {
    const char *value = json_string_value(json_object_get(object, key));
    return value && strcmp(value, text) == 0;
}

static json_t *item(const Oracle *o, const char *list, const json_t *index) {
    return index ? json_array_get(json_object_get(o->root, list), (size_t)json_integer_value(index))
                 : NULL;
}

static json_t *accessor(const Oracle *o, const json_t *object, const char *key) {
    return item(o, "accessors", json_object_get(object, key));
}

static double number(const Oracle *o, const json_t *data, size_t index, size_t part) {
    const json_t *view = item(o, "bufferViews", json_object_get(data, "bufferView"));
    const char *type = json_string_value(json_object_get(data, "type"));
    size_t component = whole(data, "componentType"), size = component < 5122   ? 1
                                                            : component < 5124 ? 2
                                                                               : 4;
    size_t width = type[0] == 'S' ? 1 : type[0] == 'M' ? 16 : (size_t)(type[3] - '0');
    size_t stride = whole(view, "byteStride") ? whole(view, "byteStride") : size * width;
    const char *at = o->buffer + whole(view, "byteOffset") + whole(data, "byteOffset") +
                     index * stride + part * size;
    union {
        uint32_t word;
        float real;
    } bits = {0};
    memcpy(&bits, at, size);
    if (component == 5126) return bits.real;
    double values = pow(256, (double)size), value = bits.word;
    bool has_sign = component == 5120 || component == 5122;
    if (has_sign && value >= values / 2) value -= values;
    if (!json_is_true(json_object_get(data, "normalized"))) return value;
    return fmax(value / ((has_sign ? values / 2 : values) - 1), -1);
}

// Appendix C of the specification.
static void interpolate(const Oracle *o, const json_t *sampler, double seconds, size_t width,
                        double out[4]) {
    const json_t *input = accessor(o, sampler, "input"), *output = accessor(o, sampler, "output");
    size_t last = whole(input, "count") - 1, k = 0;
    while (k < last && number(o, input, k + 1, 0) <= seconds) k++;
    bool held =
        k == last || seconds < number(o, input, 0, 0) || says(sampler, "interpolation", "STEP");
    size_t next = held ? k : k + 1;
    double span = number(o, input, next, 0) - number(o, input, k, 0);
    double t = held ? 0 : (seconds - number(o, input, k, 0)) / span, from = 1 - t, to = t, dot = 0;
    if (says(sampler, "interpolation", "CUBICSPLINE")) {
        for (size_t i = 0; i < width; i++) {
            out[i] = (2 * t * t * t - 3 * t * t + 1) * number(o, output, 3 * k + 1, i) +
                     span * (t * t * t - 2 * t * t + t) * number(o, output, 3 * k + 2, i) +
                     (-2 * t * t * t + 3 * t * t) * number(o, output, 3 * next + 1, i) +
                     span * (t * t * t - t * t) * number(o, output, 3 * next, i);
        }
        return;
    }
    for (size_t i = 0; width == 4 && i < 4; i++)
        dot += number(o, output, k, i) * number(o, output, next, i);
    double angle = acos(fmin(fabs(dot), 1));
    if (width == 4 && angle > 1e-4)
        from = sin(angle * (1 - t)) / sin(angle), to = sin(angle * t) / sin(angle);
    for (size_t i = 0; i < width; i++)
        out[i] = from * number(o, output, k, i) + (dot < 0 ? -to : to) * number(o, output, next, i);
}

static void set_parts(Oracle *o, const json_t *clip, double seconds) {
    static const double NONE[3][4] = {{0}, {0, 0, 0, 1}, {1, 1, 1}};
    const json_t *nodes = json_object_get(o->root, "nodes"),
                 *channels = json_object_get(clip, "channels");
    for (size_t n = 0; n < json_array_size(nodes); n++) {
        memcpy(o->parts[n], NONE, sizeof NONE);
        for (size_t p = 0; p < 3; p++) {
            const json_t *given = json_object_get(json_array_get(nodes, n), PARTS[p]);
            for (size_t i = 0; i < json_array_size(given); i++)
                o->parts[n][p][i] = json_number_value(json_array_get(given, i));
        }
    }
    for (size_t c = 0; c < json_array_size(channels); c++) {
        const json_t *channel = json_array_get(channels, c),
                     *target = json_object_get(channel, "target");
        const json_t *sampler =
            json_array_get(json_object_get(clip, "samplers"), whole(channel, "sampler"));
        for (size_t p = 0; p < 3; p++) {
            if (says(target, "path", PARTS[p]))
                interpolate(o, sampler, seconds, p == 1 ? 4 : 3,
                            o->parts[whole(target, "node")][p]);
        }
    }
}

static Matrix local_matrix(const Oracle *o, size_t node, const json_t *given) {
    const double *t = o->parts[node][0], *q = o->parts[node][1], *s = o->parts[node][2];
    double x = q[0], y = q[1], z = q[2], w = q[3], n = 2 / (x * x + y * y + z * z + w * w);
    Matrix m = {{{1 - n * (y * y + z * z), n * (x * y - z * w), n * (x * z + y * w), t[0]},
                 {n * (x * y + z * w), 1 - n * (x * x + z * z), n * (y * z - x * w), t[1]},
                 {n * (x * z - y * w), n * (y * z + x * w), 1 - n * (x * x + y * y), t[2]},
                 {0, 0, 0, 1}}};
    for (size_t i = 0; i < 9; i++) m.at[i / 3][i % 3] *= s[i % 3];
    for (size_t i = 0; given && i < 16; i++)
        m.at[i % 4][i / 4] = json_number_value(json_array_get(given, i));
    return m;
}

static Matrix product(const Matrix *a, const Matrix *b) {
    Matrix m = {0};
    for (int i = 0; i < 64; i++)
        m.at[i / 16][i / 4 % 4] += a->at[i / 16][i % 4] * b->at[i % 4][i / 4 % 4];
    return m;
}

static void set_worlds(Oracle *o, const json_t *indices, const Matrix *parent) {
    for (size_t i = 0; i < json_array_size(indices); i++) {
        const json_t *index = json_array_get(indices, i), *node = item(o, "nodes", index);
        size_t n = (size_t)json_integer_value(index);
        Matrix local = local_matrix(o, n, json_object_get(node, "matrix"));
        o->world[n] = parent ? product(parent, &local) : local;
        set_worlds(o, json_object_get(node, "children"), &o->world[n]);
    }
}

static Matrix skin_matrix(const Oracle *o, const json_t *skin, const json_t *attributes,
                          size_t vertex) {
    const json_t *joints = accessor(o, attributes, "JOINTS_0"),
                 *weights = accessor(o, attributes, "WEIGHTS_0");
    const json_t *binds = accessor(o, skin, "inverseBindMatrices");
    Matrix sum = {0};
    for (size_t k = 0; k < 4; k++) {
        size_t joint = (size_t)number(o, joints, vertex, k);
        double weight = number(o, weights, vertex, k);
        Matrix bind, m = o->world[json_integer_value(
                         json_array_get(json_object_get(skin, "joints"), joint))];
        for (size_t i = 0; binds && i < 16; i++) bind.at[i % 4][i / 4] = number(o, binds, joint, i);
        if (binds) m = product(&m, &bind);
        for (int i = 0; i < 16; i++) sum.at[i / 4][i % 4] += weight * m.at[i / 4][i % 4];
    }
    return sum;
}

static void add_primitive(Oracle *o, const json_t *primitive, const json_t *skin,
                          const Matrix *world) {
    const json_t *attributes = json_object_get(primitive, "attributes");
    const json_t *positions = accessor(o, attributes, "POSITION"),
                 *indices = accessor(o, primitive, "indices");
    Corners posed = {0};
    for (size_t v = 0; v < whole(positions, "count"); v++) {
        Matrix m = skin ? skin_matrix(o, skin, attributes, v) : *world, point = {.at[3][0] = 1};
        for (size_t i = 0; i < 3; i++) point.at[i][0] = number(o, positions, v, i);
        point = product(&m, &point);
        array_push(NULL, &posed,
                   vec3_of((float)point.at[0][0], (float)point.at[1][0], (float)point.at[2][0]));
    }
    for (size_t i = 0; posed.items && i < whole(indices ? indices : positions, "count"); i++)
        array_push(NULL, &o->corners, posed.items[indices ? (size_t)number(o, indices, i, 0) : i]);
    array_free(NULL, &posed);
}

static void add_meshes(Oracle *o, const json_t *indices) {
    for (size_t i = 0; i < json_array_size(indices); i++) {
        const json_t *index = json_array_get(indices, i), *node = item(o, "nodes", index);
        const json_t *primitives =
            json_object_get(item(o, "meshes", json_object_get(node, "mesh")), "primitives");
        for (size_t k = 0; k < json_array_size(primitives); k++) {
            add_primitive(o, json_array_get(primitives, k),
                          item(o, "skins", json_object_get(node, "skin")),
                          &o->world[json_integer_value(index)]);
        }
        add_meshes(o, json_object_get(node, "children"));
    }
}

Corners oracle_pose(const char *glb, int clip, double seconds) {
    uint32_t size;
    memcpy(&size, glb + 12, 4);
    Oracle o = {.root = json_loadb(glb + 20, size, 0, NULL), .buffer = glb + 28 + size};
    if (json_array_size(json_object_get(o.root, "nodes")) <= MOST_NODES) {
        const json_t *roots =
            json_object_get(json_array_get(json_object_get(o.root, "scenes"), 0), "nodes");
        set_parts(&o, json_array_get(json_object_get(o.root, "animations"), (size_t)clip), seconds);
        set_worlds(&o, roots, NULL);
        add_meshes(&o, roots);
    }
    json_decref(o.root);
    return o.corners;
}
