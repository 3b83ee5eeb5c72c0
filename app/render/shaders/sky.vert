// The sky is smooth, so it is worked out at the corners of a grid over the screen, and not for each pixel.
uniform mat4 to_direction;
uniform vec3 zenith, horizon, nadir, sun, glare;
uniform float clouds;
uniform int cells;

out vec3 color;

float chance(vec2 cell) { return fract(sin(dot(cell, vec2(41.3, 289.1))) * 4375.85); }

float noise(vec2 at) {
    vec2 cell = floor(at);
    vec2 t = smoothstep(0.0, 1.0, at - cell);
    return mix(mix(chance(cell), chance(cell + vec2(1, 0)), t.x),
               mix(chance(cell + vec2(0, 1)), chance(cell + vec2(1, 1)), t.x), t.y);
}

void main() {
    vec2 screen = vec2(gl_VertexID / 2, gl_InstanceID + gl_VertexID % 2) * 2.0 / float(cells) - 1.0;
    gl_Position = vec4(screen, 1, 1);
    vec3 direction = normalize((to_direction * gl_Position).xyz);

    // Levels float, and are seen from above: there are clouds below the horizon too.
    float height = abs(direction.y);
    vec3 deep = direction.y > 0.0 ? zenith : nadir;
    color = mix(horizon, deep, direction.y > 0.0 ? 1.0 - exp(-4.5 * height) : smoothstep(0.0, 0.85, height));
    vec2 at = direction.xz / (height + 0.15) * 3.5;
    float cloud = 0.6 * noise(at) + 0.28 * noise(at * 2.3) + 0.12 * noise(at * 5.1);
    color = mix(color, horizon * vec3(1.2, 1.12, 1.08), clouds * smoothstep(0.45, 0.85, cloud) * smoothstep(0.0, 0.12, height));
    color += glare * pow(max(dot(direction, sun), 0.0), 12.0);
}
