#include "render/light/lightmap.h"

#include "base/hash.h"
#include "base/heap.h"
#include "base/progress.h"
#include "files/host/cache.h"
#include "system/thread_pool.h"

#include <stdlib.h>
#include <string.h>

enum {
    WIDTH = 1024,
    MOST_TEXELS = 450000,
    JOB_TRIANGLES = 64,
    MEMO_SLOTS = 4096,
    LEAST_CACHED_TRIANGLES = 500,
    VERSION = 2, // goes up with any change to what is baked, so that old entries in the cache are
                 // not used
    MOST_CHART_TEXELS = 150000,
    // Past this, corners are not shaded: the wait would be too long.
    MOST_SHADED_TRIANGLES = 300000,
};
#define FINEST_TEXEL 0.3f
#define LIFT 0.03f

// A triangle seen along the axis nearest its normal. Its texels lie on a lattice that is fixed in
// the world, so neighbours in one plane take the same samples, and show no seam.
typedef struct {
    uint32_t triangle;
    int u_axis, v_axis;
    float texel;       // metres
    float u, v;        // of its first texel, on the lattice
    int width, height; // 0 if it is lit at its corners
    int x, y;          // in the image
} Chart;

typedef struct {
    Irradiance *irradiance;
    LevelVertex *vertices;
    Chart *charts;
    uint32_t triangles;
    Image image;
    int threads;
    uint64_t key; // in the cache
} Bake;

// The work on a run of triangles that lie together, and so ask about many of the same points.
typedef struct {
    const Bake *bake;
    IndexArray lamps; // that reach the triangle in hand
    struct {
        uint64_t key;
        float openness;
        bool buried;
    } memo[MEMO_SLOTS];
} Job;

typedef struct {
    Vec3 lamps;
    float openness;
    enum { UNUSED, DOUBTFUL, SOUND } state;
} Sample;

static Triangle triangle_at(const LevelVertex *corners) {
    return (Triangle){corners[0].position, corners[1].position, corners[2].position};
}

static Chart chart_of(const LevelVertex *vertices, uint32_t index, float texel, float bottom) {
    Triangle triangle = triangle_at(vertices + 3 * index);
    Vec3 n = triangle_normal(&triangle), size = {fabsf(n.x), fabsf(n.y), fabsf(n.z)};
    int axis = size.y >= maxf(size.x, size.z) * 0.99f ? 1 : size.x >= size.z * 0.99f ? 0 : 2;
    Chart chart = {.triangle = index, .u_axis = (axis + 1) % 3, .v_axis = (axis + 2) % 3};
    Bounds box = triangle_bounds(&triangle);
    bool underside = n.y < 0 && box.max.y <= bottom;
    if (underside || vec3_length(n) < 1e-6f || vec3_distance(box.min, box.max) < 2.5f * texel)
        return chart;
    for (chart.texel = texel;; chart.texel *= 2) {
        chart.u = floorf(vec3_axis(box.min, chart.u_axis) / chart.texel);
        chart.v = floorf(vec3_axis(box.min, chart.v_axis) / chart.texel);
        chart.width = (int)(ceilf(vec3_axis(box.max, chart.u_axis) / chart.texel) - chart.u) + 1;
        chart.height = (int)(ceilf(vec3_axis(box.max, chart.v_axis) / chart.texel) - chart.v) + 1;
        if (chart.width <= WIDTH && chart.height <= WIDTH &&
            chart.width * chart.height <= MOST_CHART_TEXELS)
            return chart;
    }
}

static int tallest_first(const void *left, const void *right) {
    const Chart *a = left, *b = right;
    if (a->height != b->height) return b->height - a->height;
    return (a->triangle > b->triangle) - (a->triangle < b->triangle);
}

static int by_triangle(const void *left, const void *right) {
    const Chart *a = left, *b = right;
    return (a->triangle > b->triangle) - (a->triangle < b->triangle);
}

// On shelves, under the white texels. Gives the image's height.
static int lay_out(Chart *charts, const LevelVertex *vertices, uint32_t count) {
    float bottom = INFINITY, texel = FINEST_TEXEL;
    for (uint32_t i = 0; i < 3 * count; i++) bottom = minf(bottom, vertices[i].position.y);
    for (uint64_t texels = UINT64_MAX; texels > MOST_TEXELS;) {
        texels = 0;
        for (uint32_t i = 0; i < count; i++) {
            charts[i] = chart_of(vertices, i, texel, bottom);
            texels += (uint64_t)charts[i].width * (uint64_t)charts[i].height;
        }
        texel *= 1.2f;
    }
    qsort(charts, count, sizeof *charts, tallest_first);
    int x = WIDTH, y = 0, shelf = 2;
    for (uint32_t i = 0; i < count && charts[i].width; i++) {
        if (x + charts[i].width > WIDTH) {
            y += shelf;
            x = 0;
            shelf = charts[i].height;
        }
        charts[i].x = x;
        charts[i].y = y;
        x += charts[i].width;
    }
    qsort(charts, count, sizeof *charts, by_triangle);
    return y + shelf;
}

static void encode(Sample sample, uint8_t texel[4]) {
    for (int i = 0; i < 3; i++)
        texel[i] = (uint8_t)lroundf(255 * sqrtf(clampf(vec3_axis(sample.lamps, i) / 4, 0, 1)));
    texel[3] = (uint8_t)lroundf(255 * clampf(sample.openness, 0, 1));
}

static Vec3 mixed(Vec3 a, Vec3 b, Vec3 c, Vec3 weights) {
    return vec3_add_scaled(vec3_add_scaled(vec3_scale(a, weights.x), b, weights.y), c, weights.z);
}

static uint64_t hash_rounded(uint64_t hash, Vec3 v, float steps) {
    for (int i = 0; i < 3; i++) hash = hash_u64(hash, (uint64_t)lroundf(vec3_axis(v, i) * steps));
    return hash;
}

// The point is lifted already. One that is just inside something is never in the open.
static Sample sample_at(Job *job, Vec3 point, Vec3 front, Vec3 normal) {
    const Irradiance *irradiance = job->bake->irradiance;
    uint64_t key = hash_rounded(hash_rounded(HASH_START, point, 12), front, 3),
             slot = key % MEMO_SLOTS;
    if (job->memo[slot].key != key) {
        bool shaded = job->bake->triangles <= MOST_SHADED_TRIANGLES;
        float openness = shaded ? irradiance_openness(irradiance, point, front) : 1;
        job->memo[slot].key = key;
        job->memo[slot].openness = openness;
        job->memo[slot].buried = openness < 0.85f && irradiance_buried(irradiance, point, front);
    }
    return (Sample){irradiance_from_lamps(irradiance, &job->lamps, point, normal),
                    job->memo[slot].openness, job->memo[slot].buried ? DOUBTFUL : SOUND};
}

// A corner is often in the ground or a wall, and then takes the light at the middle.
static void bake_corners(Job *job, LevelVertex *corners) {
    Triangle t = triangle_at(corners);
    Bounds box = triangle_bounds(&t);
    Vec3 front = vec3_normalized(triangle_normal(&t));
    Vec3 middle = vec3_scale(vec3_add(vec3_add(t.a, t.b), t.c), 1.0f / 3);
    bool tiny = vec3_distance(box.min, box.max) < FINEST_TEXEL;
    for (int i = 0; i < 3; i++) {
        Vec3 point = vec3_add(corners[i].position,
                              vec3_limited(vec3_sub(middle, corners[i].position), LIFT));
        Sample sample = {.state = DOUBTFUL};
        if (!tiny)
            sample = sample_at(job, vec3_add_scaled(point, front, LIFT), front, corners[i].normal);
        if (sample.state == DOUBTFUL)
            sample = sample_at(job, vec3_add_scaled(middle, front, LIFT), front, corners[i].normal);
        encode(sample, corners[i].light);
    }
}

// In texels from the chart's first.
static Vec3 on_chart(const Chart *chart, Vec3 point) {
    return (Vec3){vec3_axis(point, chart->u_axis) / chart->texel - chart->u,
                  vec3_axis(point, chart->v_axis) / chart->texel - chart->v, 0};
}

// Fails for a texel so far outside the triangle that no pixel blends it in.
static bool weights_at(const Vec3 flat[3], float x, float y, Vec3 *weights) {
    float area = vec3_cross(vec3_sub(flat[1], flat[0]), vec3_sub(flat[2], flat[0])).z, parts[3];
    for (int i = 0; i < 3; i++) {
        Vec3 from = flat[(i + 1) % 3], edge = vec3_sub(flat[(i + 2) % 3], from);
        parts[i] = (edge.x * (y - from.y) - edge.y * (x - from.x)) / area;
        if (!(parts[i] * fabsf(area) > -1.01f * (fabsf(edge.x) + fabsf(edge.y)))) return false;
    }
    *weights = (Vec3){parts[0], parts[1], parts[2]};
    return true;
}

static Sample sample_texel(Job *job, const LevelVertex *corners, Vec3 weights) {
    Triangle t = triangle_at(corners);
    Vec3 front = vec3_normalized(triangle_normal(&t));
    Vec3 within = vec3_max(weights, (Vec3){0.002f, 0.002f, 0.002f});
    within = vec3_scale(within, 1 / (within.x + within.y + within.z));
    Vec3 point = vec3_add_scaled(vec3_add_scaled(t.a, vec3_sub(t.b, t.a), weights.y),
                                 vec3_sub(t.c, t.a), weights.z);
    point = vec3_add_scaled(point, front, LIFT);
    // Beyond the triangle's edge there may be a wall.
    if (minf(weights.x, minf(weights.y, weights.z)) < 0.002f) {
        Vec3 inside = vec3_add_scaled(mixed(t.a, t.b, t.c, within), front, LIFT);
        Vec3 past = vec3_add_scaled(point, vec3_normalized(vec3_sub(point, inside)), 0.01f);
        if (bvh_blocked(job->bake->irradiance->solid, (Ray){inside, past, 0})) point = inside;
    }
    Vec3 normal = mixed(corners[0].normal, corners[1].normal, corners[2].normal, within);
    return sample_at(job, point, front, vec3_normalized(normal));
}

// A texel under a wall would bleed its darkness out from under it, so it takes its neighbours'
// light.
static Sample mended(const Chart *chart, const Sample *samples, int x, int y) {
    Sample own = samples[y * chart->width + x], sum = {0};
    float count = 0;
    for (int near = 0; own.state == DOUBTFUL && near < 9; near++) {
        int u = x + near % 3 - 1, v = y + near / 3 - 1;
        if (u < 0 || v < 0 || u >= chart->width || v >= chart->height) continue;
        const Sample *other = &samples[v * chart->width + u];
        if (other->state != SOUND) continue;
        sum.lamps = vec3_add(sum.lamps, other->lamps);
        sum.openness += other->openness;
        count++;
    }
    return count > 0 ? (Sample){vec3_scale(sum.lamps, 1 / count), sum.openness / count, SOUND}
                     : own;
}

// Smoothed edges may read a little way past the triangle, so each row's ends are drawn out.
static void fill_row(Sample *row, int width) {
    int first = 0;
    while (first < width && row[first].state == UNUSED) first++;
    for (int x = 0; first < width && x < width; x++) {
        if (row[x].state != UNUSED) continue;
        row[x] = row[x < first ? first : x - 1];
        row[x].state = DOUBTFUL;
    }
}

static void bake_texels(Job *job, const Chart *chart, LevelVertex *corners) {
    Vec3 flat[3], weights;
    for (int i = 0; i < 3; i++) {
        flat[i] = on_chart(chart, corners[i].position);
        memset(corners[i].light, 255, sizeof corners[i].light);
    }
    Sample *samples = heap_alloc((size_t)chart->width * (size_t)chart->height, sizeof *samples);
    for (int y = 0; y < chart->height; y++) {
        for (int x = 0; x < chart->width; x++) {
            if (weights_at(flat, (float)x, (float)y, &weights))
                samples[y * chart->width + x] = sample_texel(job, corners, weights);
        }
        fill_row(samples + y * chart->width, chart->width);
    }
    for (int y = 0; y < chart->height; y++) {
        for (int x = 0; x < chart->width; x++)
            encode(mended(chart, samples, x, y),
                   job->bake->image.pixels + 4 * ((chart->y + y) * WIDTH + chart->x + x));
    }
    free(samples);
}

static void bake_triangles(void *context, uint32_t from, uint32_t to) {
    const Bake *bake = context;
    Job *job = heap_alloc(1, sizeof *job);
    job->bake = bake;
    for (uint32_t i = from; i < to; i++) {
        const Chart *chart = &bake->charts[i];
        LevelVertex *corners = bake->vertices + 3 * i;
        Triangle triangle = triangle_at(corners);
        irradiance_lamps_near(bake->irradiance,
                              bounds_grown(triangle_bounds(&triangle), chart->texel), &job->lamps);
        if (chart->width) {
            bake_texels(job, chart, corners);
        } else {
            bake_corners(job, corners);
        }
    }
    array_free(NULL, &job->lamps);
    free(job);
    progress_step();
}

static uint32_t count_batches(const Bake *bake) {
    return (bake->triangles + JOB_TRIANGLES - 1) / JOB_TRIANGLES;
}

static void bake_all(void *context) {
    Bake *bake = context;
    irradiance_allow_digging(bake->irradiance, bake->triangles <= MOST_SHADED_TRIANGLES);
    thread_pool_run_once(bake->threads, bake->triangles, JOB_TRIANGLES, bake_triangles, bake);
    irradiance_allow_digging(bake->irradiance, false);
}

static void place_corners(const Chart *chart, LevelVertex *corners, int height) {
    Bounds box = bounds_empty();
    for (int i = 0; i < 3; i++) {
        Vec3 at = chart->width ? on_chart(chart, corners[i].position) : (Vec3){0.5f, 0.5f, 0};
        corners[i].lightmap_u = ((float)chart->x + at.x + 0.5f) / WIDTH;
        corners[i].lightmap_v = ((float)chart->y + at.y + 0.5f) / (float)height;
        box = bounds_with(box, (Vec3){corners[i].lightmap_u, corners[i].lightmap_v, 0});
    }
    for (int i = 0; i < 3; i++)
        memcpy(corners[i].limits, (float[]){box.min.x, box.min.y, box.max.x, box.max.y},
               sizeof corners[i].limits);
}

static void plan(void *context) {
    Bake *bake = context;
    bake->image.height = lay_out(bake->charts, bake->vertices, bake->triangles);
    for (uint32_t i = 0; i < bake->triangles; i++)
        place_corners(&bake->charts[i], bake->vertices + 3 * i, bake->image.height);
    bake->key = hash_bytes(hash_u64(bake->irradiance->hash, VERSION), bake->vertices,
                           (size_t)bake->triangles * 3 * sizeof *bake->vertices);
}

// In the cache, the image is followed by each vertex's light.
Image lightmap_bake(Irradiance *irradiance, LevelVertex *vertices, uint32_t triangles,
                    int threads) {
    Bake bake = {irradiance, vertices,         heap_alloc(triangles + 1, sizeof(Chart)),
                 triangles,  {.width = WIDTH}, threads,
                 0};
    progress_run("light", 0, plan, &bake);
    size_t count = (size_t)triangles * 3, texels = (size_t)bake.image.height * WIDTH,
           size = 4 * (texels + count);

    uint8_t *bytes = bake.image.pixels = heap_alloc(size, 1);
    Bytes cached;
    bool worth_keeping = triangles >= LEAST_CACHED_TRIANGLES && triangles <= MOST_SHADED_TRIANGLES;
    bool found = worth_keeping && cache_read(bake.key, &cached);
    if (found && cached.size == size) {
        memcpy(bytes, cached.data, size);
        for (size_t i = 0; i < count; i++) memcpy(vertices[i].light, bytes + 4 * (texels + i), 4);
    } else {
        memset(bytes, 255, (size_t)2 * WIDTH * 4);
        progress_run("light", count_batches(&bake), bake_all, &bake);
        for (size_t i = 0; i < count; i++) memcpy(bytes + 4 * (texels + i), vertices[i].light, 4);
        if (worth_keeping) cache_write(bake.key, bytes, size);
    }
    if (found) free(cached.data);
    free(bake.charts);
    return bake.image;
}
