#include "base/random.h"
#include "render/scene/scene.h"
#include "sim/actor_lifecycle.h"
#include "sim/effects.h"
#include "sim/world.h"
#include "tests/unit/unit.h"

TEST(actors_and_the_camera_are_drawn_between_the_last_two_ticks) {
    World *world = world_create(1, &(Error){0});
    ActorRef ref = actor_spawn(
        world, &(Traits){.radius = 0.4f, .height = 1.8f, .eye.y = 1.5f, .scale = 1, .tint.a = 1},
        (Vec3){0}, 0);
    actor_at(world, ref.slot)->pose = (Pose){{4, 0, 0}, quat_from_yaw(20)};
    Camera camera = {.follow = ref, .distance = 2, .fov = 90};
    Viewpoint viewpoint = camera_place(&camera, world, 0.25f, 200, 100);
    RenderContext context = {.world = world,
                             .frame = &(Frame){.camera = camera},
                             .viewpoint = &viewpoint,
                             .blend = 0.25f,
                             .preset = &PRESETS[QUALITY_LOW],
                             .irradiance = &(Irradiance){0},
                             .relight = &(Relight){.debt = 0}};
    Scene scene;
    scene_init(&scene);
    scene_gather(&scene, &context);
    const Instance *drawn = scene.batches.all.items[0].copies[PASS_EYE].items;
    assert_float_equal(drawn->position.x, 1, 1e-6);
    assert_float_equal(vec3_yaw(quat_rotate(drawn->rotation, (Vec3){0, 0, 1})), 5, 0.1);

    float x, y;
    assert_true(viewpoint_project(&viewpoint, (Vec3){0, 2.5f, 0}, &x,
                                  &y)); // right of the middle, and above
    assert_float_equal(x, 125, 1e-3);
    assert_float_equal(y, 25, 1e-3);
    assert_false(viewpoint_project(&viewpoint, (Vec3){0, 0, -3}, &x, &y));
    scene_free(&scene);
    world_destroy(world);
}

TEST(text_wraps_at_spaces_and_survives_bad_bytes) {
    Frame frame;
    frame_init(&frame);
    TextStyle style = {.size = 20, .color.a = 1};
    TextSize word = overlay_text(&frame.overlay, "h\xc3\xa9llo", style);
    assert_int_equal(frame.overlay.vertices.count, 5 * 6);
    style.wrap = 1.5f * word.width;
    TextSize wrapped = overlay_text(&frame.overlay, "h\xc3\xa9llo h\xc3\xa9llo\n\xff\xe2", style);
    assert_float_equal(wrapped.width, word.width, 1e-3);
    assert_float_equal(wrapped.height, 3 * word.height, 1e-3);
    frame_free(&frame);
}

static bool is_reached(const World *world, Vec3 from, Vec3 to) {
    RayHit hit;
    uint32_t slot;
    return !bvh_blocked(world_level(world)->bvh, (Ray){from, to, 0}) &&
           !grid_first_hit(world->grid, (Ray){from, to, 0}, NULL, NULL, &hit, &slot);
}

TEST(a_third_person_camera_keeps_its_near_plane_out_of_walls_and_doors) {
    World *world = world_create(1, &(Error){0});
    Geometry room = {0};
    geometry_add_box(&room, (Bounds){{-9, -1, -9}, {9, 0, 9}}, (Color){0});
    geometry_add_box(&room, (Bounds){{-9, 1.7f, -9}, {9, 1.75f, 9}}, (Color){0});
    geometry_add_box(&room, (Bounds){{-1.02f, 0, -9}, {-1, 2, 9}}, (Color){0});
    world_set_level(world, level_create(&room, DEFAULT_LIMITS, DEFAULT_LIGHTING, 1));
    Traits door = {
        .movement = MOVEMENT_NONE, .box = {4, 2, 0.1f}, .solid = true, .blocks_nav = true};
    actor_spawn(world, &door, (Vec3){0, 0, 1.05f}, 0);
    Random random = {1};
    int backed_off = 0;
    for (int i = 0; i < 3000; i++) {
        Camera camera = {.position = {random_between(&random, -0.97f, 1),
                                      random_between(&random, 1, 1.67f),
                                      random_between(&random, -1, 0.97f)},
                         .offset = {0.5f, 0.3f, 0},
                         .yaw = random_between(&random, 0, 360),
                         .pitch = random_between(&random, -90, 90),
                         .distance = 4,
                         .fov = random_between(&random, 30, 170)};
        Viewpoint view = camera_place(&camera, world, 1, 3200, 900);
        assert_true(is_reached(world, camera.position, view.eye));
        for (int corner = 0; corner < 4; corner++) {
            Vec3 way = vec3_add_scaled(view.forward, view.up,
                                       corner & 1 ? view.half_height : -view.half_height);
            way = vec3_add_scaled(way, view.right,
                                  view.half_height * (corner & 2 ? 32.0f : -32.0f) / 9);
            assert_true(is_reached(world, view.eye, vec3_add_scaled(view.eye, way, view.near)));
        }
        backed_off += vec3_distance(camera.position, view.eye) > 0.5f;
    }
    assert_true(backed_off > 1000);
    world_destroy(world);
}

TEST(effects_are_bounded_and_those_that_are_over_go_first) {
    EffectArray effects = {0};
    effects_add(NULL, &effects, (Effect){.lifetime = 100, .size = 1}, 0);
    for (int64_t tick = 0; tick < 2 * MOST_EFFECTS; tick++)
        effects_add(NULL, &effects, (Effect){.lifetime = 0.1f}, tick);
    assert_true(effects.count < 12 && effects.items[0].size == 1);
    for (int i = 0; i < 2 * MOST_EFFECTS; i++)
        effects_add(NULL, &effects, (Effect){.lifetime = 1}, 3000);
    assert_int_equal(effects.count, MOST_EFFECTS);
    array_free(NULL, &effects);
}

SUITE(view_suite,
      cmocka_unit_test(a_third_person_camera_keeps_its_near_plane_out_of_walls_and_doors),
      cmocka_unit_test(effects_are_bounded_and_those_that_are_over_go_first),
      cmocka_unit_test(actors_and_the_camera_are_drawn_between_the_last_two_ticks),
      cmocka_unit_test(text_wraps_at_spaces_and_survives_bad_bytes));
