#include "render/light/lightmap.h"

#include "base/hash.h"
#include "base/heap.h"
#include "base/progress.h"
#include "files/host/cache.h"
#include "system/thread_pool.h"

#include <stdlib.h>
#include <string.h>

enum {
    WIDTH = LIGHTMAP_WIDTH,
    MOST_TEXELS = 450000,
    JOB_TRIANGLES = 64,
    MEMO_SLOTS = 4096,
    LEAST_CACHED_TRIANGLES = 500,
    VERSION = 3, // goes up with any change to what is baked, so that old entries in the cache are
                 // not used
    MOST_CHART_TEXELS = 150000,
    // Past this, corners are not shaded: the wait would be too long.
    MOST_SHADED_TRIANGLES = 300000,
};
#define FINEST_TEXEL 0.3f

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

static void encode(Sample sample, bool buried, uint8_t cell[4]) {
    for (int i = 0; i < 3; i++) cell[i] = lightmap_encode(vec3_axis(sample.lamps, i));
    cell[3] = (uint8_t)((lroundf(255 * clampf(sample.openness, 0, 1)) | 1) - buried);
}

static uint64_t hash_rounded(uint64_t hash, Vec3 v, float steps) {
    for (int i = 0; i < 3; i++) hash = hash_u64(hash, (uint64_t)lroundf(vec3_axis(v, i) * steps));
    return hash;
}

// A spot that is just inside something is never in the open.
static Sample sample_at(Job *job, Spot spot, Vec3 front) {
    Vec3 point = spot.point;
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
    return (Sample){irradiance_from_lamps(irradiance, &job->lamps, point, spot.normal),
                    job->memo[slot].openness, job->memo[slot].buried ? DOUBTFUL : SOUND};
}

// A corner is often in the ground or a wall, and then takes the light at the middle.
static void bake_corners(Job *job, const Facet *facet, LevelVertex *corners) {
    Bounds box = triangle_bounds(&facet->triangle);
    bool tiny = vec3_distance(box.min, box.max) < FINEST_TEXEL;
    for (int i = 0; i < 3; i++) {
        Sample sample = {.state = DOUBTFUL};
        if (!tiny) sample = sample_at(job, facet_corner(facet, i), facet->front);
        bool buried = sample.state == DOUBTFUL;
        if (buried) sample = sample_at(job, facet_middle(facet, i), facet->front);
        encode(sample, buried, corners[i].light);
    }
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

static void bake_texels(Job *job, const Chart *chart, const Facet *facet, LevelVertex *corners) {
    for (int i = 0; i < 3; i++) memset(corners[i].light, 255, sizeof corners[i].light);
    Sample *samples = heap_alloc((size_t)chart->width * (size_t)chart->height, sizeof *samples);
    for (int y = 0; y < chart->height; y++) {
        for (int x = 0; x < chart->width; x++) {
            Spot spot;
            if (facet_texel(facet, job->bake->irradiance->solid, x, y, &spot))
                samples[y * chart->width + x] = sample_at(job, spot, facet->front);
        }
        fill_row(samples + y * chart->width, chart->width);
    }
    for (int y = 0; y < chart->height; y++) {
        for (int x = 0; x < chart->width; x++)
            encode(mended(chart, samples, x, y), samples[y * chart->width + x].state != SOUND,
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
        Facet facet = chart_facet(
            chart, triangle, (Vec3[]){corners[0].normal, corners[1].normal, corners[2].normal});
        if (chart->width) {
            bake_texels(job, chart, &facet, corners);
        } else {
            bake_corners(job, &facet, corners);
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
        Vec3 at = chart->width ? chart_place(chart, corners[i].position) : (Vec3){0.5f, 0.5f, 0};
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

Lightmap lightmap_bake(Irradiance *irradiance, LevelVertex *vertices, uint32_t triangles,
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
    } else {
        memset(bytes, 255, (size_t)2 * WIDTH * 4);
        progress_run("light", count_batches(&bake), bake_all, &bake);
        for (size_t i = 0; i < count; i++) memcpy(bytes + 4 * (texels + i), vertices[i].light, 4);
        if (worth_keeping) cache_write(bake.key, bytes, size);
    }
    if (found) free(cached.data);
    return (Lightmap){(uint8_t(*)[4])bytes, (uint32_t)texels, bake.charts, triangles};
}

void lightmap_free(Lightmap *lightmap) {
    free(lightmap->cells);
    free(lightmap->charts);
    *lightmap = (Lightmap){0};
}
