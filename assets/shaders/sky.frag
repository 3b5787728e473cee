#version 330 core
in vec3 direction;

uniform vec3 sun, sunlight, sky, horizon;

out vec4 result;

void main() {
    vec3 ray = normalize(direction);
    vec3 color = mix(horizon, sky, sqrt(clamp(1.4 * ray.y, 0.0, 1.0)));
    float near_sun = max(dot(ray, sun), 0.0);
    color += sunlight * (0.15 * pow(near_sun, 24.0) + smoothstep(0.9990, 0.9994, near_sun));
    result = vec4(pow(color, vec3(1.0 / 2.2)), 1.0);
}
