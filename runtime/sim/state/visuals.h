// Decals and effects. The world keeps them so that they pause and rewind with it.
#pragma once

#include "sim/state/components.h"

typedef enum { DECAL_HOLE, DECAL_SPLAT, DECAL_SCORCH, DECAL_RING } DecalStyle;

typedef struct {
    Vec3 position, normal; // in its actor's space, if it has one
    ActorRef actor;
    float size;
    Color color;
    DecalStyle style;
    int64_t first_tick, last_tick;
} Decal;

typedef ARRAY(Decal) DecalArray;

typedef enum { EFFECT_BURST, EFFECT_BEAM, EFFECT_FLASH, EFFECT_LIGHT } EffectKind;
typedef enum { BURST_SPARK, BURST_GLOW, BURST_SMOKE, BURST_CHIP } BurstStyle;

typedef struct {
    BurstStyle style;
    int count;
    Color end_color;
    Vec3 direction; // of length 1
    float spread;   // degrees from the direction
    float speed, gravity;
    float radius; // particles start within it
} Burst;

typedef struct {
    EffectKind kind;
    ActorRef actor; // the one that flashes, or that a light follows
    Vec3 position;  // in that actor's space, if there is one
    Color color;
    float size; // a particle's or a beam's width, or a light's range
    float lifetime;
    int64_t tick;
    uint64_t seed;
    union {
        Burst burst;
        Vec3 beam_end;
        float brightness;
    };
} Effect;

typedef ARRAY(Effect) EffectArray;
