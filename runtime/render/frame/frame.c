#include "render/frame/frame.h"

#include "sim/world.h"

enum { RING_SIDES = 40 };

void frame_init(Frame *frame) {
    *frame = (Frame){.camera = {.position = {0, 8, -14}, .pitch = -28, .fov = 65}};
    overlay_init(&frame->overlay);
}

void frame_free(Frame *frame) {
    overlay_free(&frame->overlay);
    array_free(NULL, &frame->lines);
    array_free(NULL, &frame->faces);
    array_free(NULL, &frame->held);
    array_free(NULL, &frame->effects);
    array_free(NULL, &frame->decals);
}

void frame_clear(Frame *frame) {
    frame->lines.count = frame->faces.count = frame->held.count = 0;
    overlay_clear(&frame->overlay);
}

void frame_follow_level(Frame *frame, const World *world) {
    if (frame->level_serial == world_level(world)->serial) return;
    frame->level_serial = world_level(world)->serial;
    frame->effects.count = frame->decals.count = 0;
}

void frame_line(Frame *frame, Vec3 from, Vec3 to, Color color) {
    if (frame->lines.count >= MOST_FLAT_VERTICES) return;
    array_push(NULL, &frame->lines, (FlatVertex){from, ATLAS_WHITE, ATLAS_WHITE, color});
    array_push(NULL, &frame->lines, (FlatVertex){to, ATLAS_WHITE, ATLAS_WHITE, color});
}

void frame_face(Frame *frame, Triangle face, Color color) {
    const Vec3 corners[] = {face.a, face.b, face.c};
    for (int i = 0; i < 3 && frame->faces.count < MOST_FLAT_VERTICES; i++)
        array_push(NULL, &frame->faces, (FlatVertex){corners[i], ATLAS_WHITE, ATLAS_WHITE, color});
}

void frame_ring(Frame *frame, Vec3 center, Vec3 a, Vec3 b, Color color) {
    Vec3 from = vec3_add(center, a);
    for (int side = 1; side <= RING_SIDES; side++) {
        Vec3 turn = yaw_forward(360.0f * (float)side / RING_SIDES);
        Vec3 to = vec3_add_scaled(vec3_add_scaled(center, a, turn.z), b, turn.x);
        frame_line(frame, from, to, color);
        from = to;
    }
}

static Vec3 corner_of(Bounds box, int bits) {
    return (Vec3){bits & 1 ? box.max.x : box.min.x, bits & 2 ? box.max.y : box.min.y,
                  bits & 4 ? box.max.z : box.min.z};
}

void frame_box(Frame *frame, Bounds box, Color color) {
    for (int corner = 0; corner < 8; corner++) {
        for (int axis = 1; axis < 8; axis *= 2) {
            if (!(corner & axis))
                frame_line(frame, corner_of(box, corner), corner_of(box, corner | axis), color);
        }
    }
}
