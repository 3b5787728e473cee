#include "render/camera.h"

#include "sim/actor.h"
#include "sim/world.h"

#define CGLM_ALL_UNALIGNED
#include <cglm/cglm.h>

#define NEAR_PLANE 0.05f
#define FAR_PLANE 1500.0f
#define CLEARANCE 0.2f
#define SHADOW_REACH 45.0f

#define FLOATS(v) ((vec3){(v).x, (v).y, (v).z})

static Vec3 place_eye(const Camera *camera, const World *world, const Viewpoint *view,
                      float blend) {
    Vec3 pivot = camera->position;
    const Actor *followed = actor_find(world, camera->follow);
    if (followed) {
        Pose pose = actor_pose_between(followed, blend);
        pivot = vec3_add(pose.position, quat_rotate(pose.rotation, followed->traits.eye));
    }
    Vec3 eye = vec3_raised(vec3_add_scaled(pivot, view->right, camera->offset.x), camera->offset.y);
    eye = vec3_add_scaled(eye, view->forward, camera->offset.z - camera->distance);
    RayHit hit;
    if (camera->distance > 0 &&
        bvh_first_hit(world_level(world)->bvh, (Ray){pivot, eye, CLEARANCE}, &hit)) {
        return vec3_add_scaled(pivot, vec3_normalized(vec3_sub(eye, pivot)), hit.distance);
    }
    return eye;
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
    view.eye = place_eye(camera, world, &view, blend);
    Matrix look, lens;
    glm_look(FLOATS(view.eye), FLOATS(view.forward), FLOATS(view.up), look.columns);
    glm_perspective(radians(camera->fov), (float)width / (float)height, NEAR_PLANE, FAR_PLANE,
                    lens.columns);
    glm_mat4_mul(lens.columns, look.columns, view.to_clip.columns);
    return view;
}

bool viewpoint_project(const Viewpoint *viewpoint, Vec3 point, float *x, float *y) {
    Vec3 offset = vec3_sub(point, viewpoint->eye);
    float depth = vec3_dot(offset, viewpoint->forward);
    if (depth < NEAR_PLANE) return false;
    float pixels = (float)viewpoint->height / 2 / (depth * viewpoint->half_height);
    *x = (float)viewpoint->width / 2 + vec3_dot(offset, viewpoint->right) * pixels;
    *y = (float)viewpoint->height / 2 - vec3_dot(offset, viewpoint->up) * pixels;
    return true;
}

Matrix viewpoint_sun(const Viewpoint *viewpoint, Vec3 sun, int texels) {
    Matrix look, lens, both;
    sun = vec3_normalized(sun);
    glm_look_anyup(GLM_VEC3_ZERO, FLOATS(vec3_scale(sun, -1)), look.columns);
    Vec3 middle = vec3_add_scaled(viewpoint->eye, viewpoint->forward, 0.6f * SHADOW_REACH);
    vec3 at;
    glm_mat4_mulv3(look.columns, FLOATS(middle), 1, at);
    // Moving by whole texels keeps the shadows' edges still.
    float texel = 2 * SHADOW_REACH / (float)texels, x = roundf(at[0] / texel) * texel,
          y = roundf(at[1] / texel) * texel;
    glm_ortho(x - SHADOW_REACH, x + SHADOW_REACH, y - SHADOW_REACH, y + SHADOW_REACH, -at[2] - 150,
              -at[2] + 150, lens.columns);
    glm_mat4_mul(lens.columns, look.columns, both.columns);
    return both;
}
