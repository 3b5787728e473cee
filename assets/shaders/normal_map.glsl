// What a normal map needs from surface.vert, beside surface.glsl. Each stage defines PASSED first.
#if NORMAL_MAPPED
PASSED vec4 world_tangent; // and its handedness; zero if the model gives none
PASSED vec2 normal_uv;
#endif
