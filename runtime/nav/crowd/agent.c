#include "nav/crowd/agent.h"

float crowd_rectangle_gap(const CrowdAgent *agent, Vec3 offset, Vec3 *away) {
    Vec3 forward = agent->forward, side = {forward.z, 0, -forward.x};
    float x = vec3_dot(offset, side), z = vec3_dot(offset, forward);
    float out_x = fabsf(x) - agent->half_x, out_z = fabsf(z) - agent->half_z;
    if (out_x <= 0 && out_z <= 0) {
        *away = out_x > out_z ? vec3_scale(side, copysignf(1, x))
                              : vec3_scale(forward, copysignf(1, z));
        return maxf(out_x, out_z);
    }
    Vec3 out = vec3_add_scaled(vec3_scale(side, copysignf(maxf(out_x, 0), x)), forward,
                               copysignf(maxf(out_z, 0), z));
    *away = vec3_normalized(out);
    return vec3_length(out);
}
