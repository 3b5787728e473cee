#version 330 core
in vec2 uv;
in vec4 paint;

uniform sampler2D atlas;

out vec4 result;

void main() {
    result = vec4(paint.rgb, paint.a * texture(atlas, uv).r);
}
