#include "render/light/pool.h"

enum { RUN_TRIANGLES = 32 };
// In a window: no pixel blends this texel in.
#define OUTSIDE 2.0f

typedef struct {
    PoolGround *ground;
    const Lamp *lamp;
    const ShutterArray *shutters;
    ShareArray *shares;
    uint32_t hint;
    PoolReport report;
} Casting;

// The texels of one chart that a lamp may reach.
typedef struct {
    const Chart *chart;
    int x, y, width, height;
    float *amounts;
} Window;

void pool_ground_free(PoolGround *ground) {
    array_free(NULL, &ground->runs);
    array_free(NULL, &ground->window);
}

static const Vertex *corner_of(const PoolGround *ground, uint32_t triangle, uint32_t corner) {
    const Model *model = ground->model;
    return &model->vertices.items[model->indices.items[ground->triangles[triangle] + corner]];
}

static Triangle triangle_of(const PoolGround *ground, uint32_t number) {
    return (Triangle){corner_of(ground, number, 0)->position,
                      corner_of(ground, number, 1)->position,
                      corner_of(ground, number, 2)->position};
}

static void bound_runs(PoolGround *ground) {
    for (uint32_t i = 0; i < ground->lightmap->triangles; i++) {
        if (i % RUN_TRIANGLES == 0) array_push(NULL, &ground->runs, bounds_empty());
        Triangle triangle = triangle_of(ground, i);
        Bounds *run = &ground->runs.items[i / RUN_TRIANGLES];
        *run = bounds_union(*run, triangle_bounds(&triangle));
    }
}

static float amount_at(Casting *casting, Spot spot) {
    const Lamp *lamp = casting->lamp;
    float amount = light_falloff(&lamp->light, spot.point);
    if (amount == 0) return 0;
    casting->report.work++;
    bool baked = lamp->carrier == NO_ACTOR;
    if (shutters_hide(casting->shutters, lamp, spot.point, NO_ACTOR) != baked) return 0;
    amount *= light_facing(&lamp->light, spot.point, spot.normal);
    if (amount == 0 || lamp_is_walled_off(lamp, casting->ground->solid, spot.point, &casting->hint))
        return 0;
    casting->report.bounds = bounds_with(casting->report.bounds, spot.point);
    return baked ? -amount : amount;
}

static void add_share(Casting *casting, uint32_t cell, float amount) {
    if (amount != 0) array_push(NULL, casting->shares, (Share){cell, amount});
}

static void cast_on_corners(Casting *casting, const Facet *facet, uint32_t triangle) {
    const Lightmap *lightmap = casting->ground->lightmap;
    for (int i = 0; i < 3; i++) {
        uint32_t cell = lightmap->texels + 3 * triangle + (uint32_t)i;
        Spot spot =
            lightmap_is_buried(lightmap, cell) ? facet_middle(facet, i) : facet_corner(facet, i);
        add_share(casting, cell, amount_at(casting, spot));
    }
}

static uint32_t cell_at(const Window *window, int x, int y) {
    const Chart *chart = window->chart;
    return (uint32_t)((chart->y + window->y + y) * LIGHTMAP_WIDTH + chart->x + window->x + x);
}

// Round the circle in which the lamp's reach meets the facet's plane.
static Window window_on(const Chart *chart, const Facet *facet, const Light *light, float height) {
    Vec3 middle = chart_place(chart, vec3_add_scaled(light->position, facet->front, -height));
    float reach = sqrtf(maxf(light->range * light->range - height * height, 0)) / chart->texel + 2;
    int x = (int)clampf(middle.x - reach, 0, (float)chart->width);
    int y = (int)clampf(middle.y - reach, 0, (float)chart->height);
    int right = (int)clampf(middle.x + reach + 1, 0, (float)chart->width);
    int bottom = (int)clampf(middle.y + reach + 1, 0, (float)chart->height);
    return (Window){chart, x, y, right - x, bottom - y, NULL};
}

// The share of a lit texel's surroundings that is lit too, by a tent filter.
static float lit_around(const Window *window, const Lightmap *lightmap, int x, int y) {
    static const float WEIGHTS[9] = {1, 2, 1, 2, 4, 2, 1, 2, 1};
    if (x == 0 || y == 0 || x == window->width - 1 || y == window->height - 1) return 1;
    float dark = 0;
    for (int v = -1, near = 0; v <= 1; v++) {
        for (int u = -1; u <= 1; u++, near++) {
            if (window->amounts[(y + v) * window->width + x + u] == 0 &&
                !lightmap_is_buried(lightmap, cell_at(window, x + u, y + v)))
                dark += WEIGHTS[near];
        }
    }
    return 1 - dark / 16;
}

// Smooths the steps in a shadow's edge from the lit side alone, since a blur would cross walls.
static float softened(const Window *window, const Lightmap *lightmap, int x, int y) {
    float own = window->amounts[y * window->width + x];
    if (own <= 0 || own == OUTSIDE) return own;
    return own * maxf(2 * lit_around(window, lightmap, x, y) - 1, 0.05f);
}

// A texel under a wall takes the darkest of its neighbours, so that no light creeps through.
static float mended(const Window *window, const Lightmap *lightmap, int x, int y) {
    float own = window->amounts[y * window->width + x];
    if (own == OUTSIDE || !lightmap_is_buried(lightmap, cell_at(window, x, y)))
        return softened(window, lightmap, x, y);
    float least = OUTSIDE;
    for (int near = 0; near < 9; near++) {
        int u = x + near % 3 - 1;
        int v = y + near / 3 - 1;
        if (u < 0 || v < 0 || u >= window->width || v >= window->height) continue;
        if (!lightmap_is_buried(lightmap, cell_at(window, u, v)))
            least = minf(least, window->amounts[v * window->width + u]);
    }
    return least == OUTSIDE ? own : least;
}

// As in the bake, a row's ends are drawn out past the triangle.
static void share_row(Casting *casting, const Window *window, int y) {
    const Lightmap *lightmap = casting->ground->lightmap;
    int first = 0;
    while (first < window->width && window->amounts[y * window->width + first] == OUTSIDE) first++;
    if (first == window->width) return;
    float amount = mended(window, lightmap, first, y);
    for (int x = 0; x < window->width; x++) {
        float own = x > first ? mended(window, lightmap, x, y) : OUTSIDE;
        if (own != OUTSIDE) amount = own;
        add_share(casting, cell_at(window, x, y), amount);
    }
}

static void cast_on_texels(Casting *casting, const Facet *facet, Window window) {
    PoolGround *ground = casting->ground;
    uint32_t size = (uint32_t)(window.width * window.height);
    array_resize(NULL, &ground->window, size);
    window.amounts = ground->window.items;
    casting->report.work += size / 4;
    for (int y = 0; y < window.height; y++) {
        for (int x = 0; x < window.width; x++) {
            Spot spot;
            bool used = facet_texel(facet, ground->solid, window.x + x, window.y + y, &spot);
            window.amounts[y * window.width + x] = used ? amount_at(casting, spot) : OUTSIDE;
        }
    }
    for (int y = 0; y < window.height; y++) share_row(casting, &window, y);
}

static void cast_on_triangle(Casting *casting, uint32_t number) {
    const PoolGround *ground = casting->ground;
    const Light *light = &casting->lamp->light;
    const Chart *chart = &ground->lightmap->charts[number];
    Triangle triangle = triangle_of(ground, number);
    if (!light_reaches(light, bounds_grown(triangle_bounds(&triangle), chart->texel))) return;
    Vec3 normals[3];
    for (uint32_t i = 0; i < 3; i++) normals[i] = corner_of(ground, number, i)->normal;
    Facet facet = chart_facet(chart, triangle, normals);
    float height = vec3_dot(vec3_sub(light->position, triangle.a), facet.front);
    if (height < -casting->lamp->fitting) return;
    if (chart->width) {
        cast_on_texels(casting, &facet, window_on(chart, &facet, light, height));
    } else {
        cast_on_corners(casting, &facet, number);
    }
}

PoolReport pool_cast(PoolGround *ground, const Lamp *lamp, const ShutterArray *shutters,
                     ShareArray *shares) {
    if (ground->runs.count == 0) bound_runs(ground);
    Casting casting = {ground, lamp, shutters,
                       shares, 0,    {bounds_empty(), ground->runs.count / 16}};
    uint32_t count = ground->lightmap->triangles;
    shares->count = 0;
    for (uint32_t run = 0; run < ground->runs.count; run++) {
        if (!light_reaches(&lamp->light, ground->runs.items[run])) continue;
        for (uint32_t i = run * RUN_TRIANGLES; i < (run + 1) * RUN_TRIANGLES && i < count; i++)
            cast_on_triangle(&casting, i);
    }
    return casting.report;
}
