#include "render/frame/camera.h"

#include "sim/actor/actor.h"
#include "sim/world.h"

#define CGLM_ALL_UNALIGNED
#include <cglm/cglm.h>

#define NEAR_PLANE 0.05f
#define FAR_PLANE 1500.0f
#define CLEARANCE 0.2f
#define LEAST_CLEARANCE 0.01f

#define FLOATS(v) ((vec3){(v).x, (v).y, (v).z})

typedef struct {
    const World *world;
    uint32_t followed;
} WallFilter;

static bool stops_camera(const void *context, uint32_t slot) {
    const WallFilter *filter = context;
    const Actor *actor = actor_at(filter->world, slot);
    const Traits *traits = &actor->traits;
    return actor->id != filter->followed && traits->solid &&
           (traits->blocks_nav || (traits->movement == MOVEMENT_NONE && actor_is_box(actor)));
}

// How far along the ray its sphere can go.
static float room_along(const Camera *camera, const World *world, Ray ray) {
    float room = vec3_distance(ray.from, ray.to);
    RayHit hit;
    if (bvh_first_hit(world_level(world)->bvh, ray, &hit)) room = hit.distance;
    WallFilter filter = {world, camera->follow.id};
    if (grid_first_hit(world->grid, ray, stops_camera, &filter, &hit, &(uint32_t){0}))
        room = minf(room, hit.distance);
    return room;
}

// The eye backs off inside a sphere that touches nothing, and the near plane is kept within that.
static void place_eye(const Camera *camera, const World *world, Viewpoint *view, float blend) {
    Vec3 pivot = camera->position;
    const Actor *followed = actor_find(world, camera->follow);
    if (followed) {
        Pose pose = actor_pose_between(followed, blend);
        pivot = vec3_add(pose.position, quat_rotate(pose.rotation, followed->traits.eye));
    }
    Vec3 eye = vec3_raised(vec3_add_scaled(pivot, view->right, camera->offset.x), camera->offset.y);
    view->eye = vec3_add_scaled(eye, view->forward, camera->offset.z - camera->distance);
    float clearance = CLEARANCE;
    if (camera->distance > 0) {
        // Under a low ceiling, the sphere must be smaller to start clear of it.
        float room = room_along(camera, world, (Ray){pivot, view->eye, clearance});
        while (room <= 0 && clearance > LEAST_CLEARANCE) {
            clearance /= 2;
            room = room_along(camera, world, (Ray){pivot, view->eye, clearance});
        }
        view->eye = vec3_add_scaled(pivot, vec3_normalized(vec3_sub(view->eye, pivot)), room);
    }
    float half_width = view->half_height * (float)view->width / (float)view->height;
    float corner = vec3_length((Vec3){half_width, view->half_height, 1});
    view->near = minf(NEAR_PLANE, 0.9f * clearance / corner);
}

Viewpoint camera_place(const Camera *camera, const World *world, float blend, int width,
                       int height) {
    Viewpoint view = {
        .width = width, .height = height, .half_height = tanf(radians(camera->fov) / 2)};
    Vec3 level = yaw_forward(camera->yaw), right = {-level.z, 0, level.x};
    view.forward =
        vec3_raised(vec3_scale(level, cosf(radians(camera->pitch))), sinf(radians(camera->pitch)));
    view.right = vec3_add_scaled(vec3_scale(right, cosf(radians(camera->roll))),
                                 vec3_cross(right, view.forward), -sinf(radians(camera->roll)));
    view.up = vec3_cross(view.right, view.forward);
    place_eye(camera, world, &view, blend);
    Matrix look, lens;
    glm_look(FLOATS(view.eye), FLOATS(view.forward), FLOATS(view.up), look.columns);
    glm_perspective(radians(camera->fov), (float)width / (float)height, view.near, FAR_PLANE,
                    lens.columns);
    glm_mat4_mul(lens.columns, look.columns, view.to_clip.columns);
    return view;
}

bool viewpoint_project(const Viewpoint *viewpoint, Vec3 point, float *x, float *y) {
    Vec3 offset = vec3_sub(point, viewpoint->eye);
    float depth = vec3_dot(offset, viewpoint->forward);
    if (depth < viewpoint->near) return false;
    float pixels = (float)viewpoint->height / 2 / (depth * viewpoint->half_height);
    *x = (float)viewpoint->width / 2 + vec3_dot(offset, viewpoint->right) * pixels;
    *y = (float)viewpoint->height / 2 - vec3_dot(offset, viewpoint->up) * pixels;
    return true;
}

Matrix sun_matrix(Vec3 sun, Vec3 middle, float reach, int texels) {
    Matrix look, lens, both;
    sun = vec3_is_zero(sun) ? (Vec3){0, 1, 0} : vec3_normalized(sun);
    glm_look_anyup(GLM_VEC3_ZERO, FLOATS(vec3_scale(sun, -1)), look.columns);
    vec3 at;
    glm_mat4_mulv3(look.columns, FLOATS(middle), 1, at);
    float texel = 2 * reach / (float)texels;
    for (int i = 0; i < 3; i++) at[i] = roundf(at[i] / texel) * texel;
    glm_ortho(at[0] - reach, at[0] + reach, at[1] - reach, at[1] + reach, -at[2] - 2 * reach,
              -at[2] + 2 * reach, lens.columns);
    glm_mat4_mul(lens.columns, look.columns, both.columns);
    return both;
}

bool matrix_equal(const Matrix *a, const Matrix *b) {
    for (int i = 0; i < 16; i++) {
        if (a->columns[i / 4][i % 4] != b->columns[i / 4][i % 4]) return false;
    }
    return true;
}

Frustum frustum_of(const Matrix *to_clip) {
    Frustum frustum;
    for (int side = 0; side < 5; side++) {
        float plane[4], sign = side % 2 ? 1 : -1;
        for (int i = 0; i < 4; i++)
            plane[i] = to_clip->columns[i][3] + sign * to_clip->columns[i][side / 2];
        Vec3 inwards = {plane[0], plane[1], plane[2]};
        float scale = 1 / maxf(vec3_length(inwards), 1e-20f);
        frustum.sides[side].inwards = vec3_scale(inwards, scale);
        frustum.sides[side].offset = plane[3] * scale;
    }
    return frustum;
}

bool frustum_has_sphere(const Frustum *frustum, Vec3 center, float radius) {
    for (int i = 0; i < 5; i++) {
        if (vec3_dot(frustum->sides[i].inwards, center) + frustum->sides[i].offset < -radius)
            return false;
    }
    return true;
}

bool frustum_has_box(const Frustum *frustum, Bounds box) {
    for (int i = 0; i < 5; i++) {
        Vec3 in = frustum->sides[i].inwards;
        Vec3 deepest = {in.x > 0 ? box.max.x : box.min.x, in.y > 0 ? box.max.y : box.min.y,
                        in.z > 0 ? box.max.z : box.min.z};
        if (vec3_dot(in, deepest) + frustum->sides[i].offset < 0) return false;
    }
    return true;
}
