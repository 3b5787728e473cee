// Keeps a baked lightmap true as actors carry lights about, and as doors shut on the level's own.
// Light is cast again only when something has moved, and a pixel never costs more for it. Nothing
// here needs OpenGL.
#pragma once

#include "render/frame/camera.h"
#include "render/light/tally.h"

// Beyond this many, the furthest from the eye are left out.
enum { MOST_POOLS = 256 };

// A carried lamp, or one of the level's that has a shutter in range.
typedef struct {
    uint64_t key; // the carrier's id, or the lamp's number above those
    Lamp lamp;
    ShutterArray shutters;
    uint64_t wanted, cast; // hashes of all that the shares depend on: now, and when they were cast
    Light shown;           // as it is in the tally
    ShareArray shares;
    Bounds bounds;   // round those
    uint32_t waited; // frames since it went out of date
    float rank;      // for sorting
} Pool;

typedef ARRAY(Pool) PoolArray;

// A zeroed one has no pools.
typedef struct {
    PoolGround ground;
    LightTally tally;
    PoolArray pools, earlier; // by key
    ShutterArray shutters;    // all of the world's
    IndexArray scratch;
    int64_t debt; // texels by which earlier frames overspent
} Relight;

// What one frame looks at, and may spend.
typedef struct {
    const World *world;
    const Irradiance *irradiance;
    float blend;
    Vec3 eye;
    const Frustum *frustum;
    uint32_t texels; // 0 for as many as it takes
} RelightView;

void relight_free(Relight *relight);

// `ground` must be filled in first.
void relight_follow(Relight *relight, const RelightView *view);

// `baked`, which is from the level's probes, with the pools added. `subject` is the slot of the
// actor that is lit, or NO_ACTOR.
LampLight relight_probe(const Relight *relight, const Irradiance *irradiance, LampLight baked,
                        Vec3 point, uint32_t subject);
