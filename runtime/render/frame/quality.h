// What each preset spends.
#pragma once

#include <stdbool.h>

typedef enum { QUALITY_LOW, QUALITY_MEDIUM, QUALITY_HIGH, QUALITY_COUNT } Quality;

enum { MOST_CASCADES = 3, MOST_LIGHTS = 16, MOST_JOINTS = 1 << 22 };

typedef struct {
    int samples;       // for each pixel; 0 leaves edges rough
    int shadow_texels; // along a cascade's side
    // The last cascade covers the level, and only the others have actors in them.
    int cascades;
    float shadow_reach[MOST_CASCADES - 1];
    float shadow_lead; // the share of its reach by which a cascade is ahead of the eye
    unsigned lights;   // flashes and models'; the rest are in the lightmap, and cost no pixel more
    unsigned relit_texels; // in a frame, for the lights and doors that have moved
    unsigned particles;
    unsigned actor_triangles; // beyond this, a crowd is drawn more coarsely
    unsigned own_poses;       // the rest of a crowd share theirs
    unsigned joints;          // in all of a picture's poses
    bool crowd_shadows;       // whether those that share poses cast any
    float anisotropy;         // at 0, textures are not blended between mipmaps either
    bool bloom;
} Preset;

extern const Preset PRESETS[QUALITY_COUNT];
