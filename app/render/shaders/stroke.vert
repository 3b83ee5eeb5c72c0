// Ribbons that already face the camera: see sketch/strokes.hpp.
layout(location = 0) in vec3 position;
layout(location = 1) in vec2 offset;
layout(location = 2) in vec4 color;
layout(location = 3) in vec4 shape;

uniform mat4 to_clip;

out vec2 from_middle;
out vec4 ink, form;

void main() {
    gl_Position = to_clip * vec4(position, 1);
    from_middle = offset;
    ink = color;
    form = shape;
}
