// Each pixel of a block of 4 by 4 looks in other directions, and the blur averages the block.
uniform sampler2D depths, noisy;
uniform mat4 projection, unprojection;

out vec4 result;

const float reach = 1.1;  // m.
const int samples = 8;

// In the camera's frame.
vec3 point_at(ivec2 pixel) {
    ivec2 size = textureSize(depths, 0);
    float depth = texelFetch(depths, clamp(pixel, ivec2(0), size - 1), 0).x;
    vec4 point = unprojection * vec4(vec3((vec2(pixel) + 0.5) / vec2(size), depth) * 2.0 - 1.0, 1);
    return point.xyz / point.w;
}

// Toward whichever neighbour is on the same surface.
vec3 slope(ivec2 pixel, vec3 here, ivec2 way) {
    vec3 ahead = point_at(pixel + way) - here, back = here - point_at(pixel - way);
    return abs(ahead.z) < abs(back.z) ? ahead : back;
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec3 here = point_at(pixel);
#ifdef BLUR
    vec2 sum = vec2(0);
    for (int i = 0; i < 16; ++i) {
        ivec2 other = clamp(pixel + ivec2(i % 4, i / 4) - 2, ivec2(0), textureSize(noisy, 0) - 1);
        float alike = step(abs(point_at(other).z - here.z), 0.08 - 0.012 * here.z);
        sum += vec2(texelFetch(noisy, other, 0).x, 1) * alike;
    }
    result = vec4(sum.x / sum.y);
#else
    vec3 n = normalize(cross(slope(pixel, here, ivec2(1, 0)), slope(pixel, here, ivec2(0, 1))));
    float height = float(textureSize(depths, 0).y);
    float pixels = min(reach * projection[1][1] * 0.5 * height / (projection * vec4(here, 1)).w, 0.2 * height);
    float turn = float((pixel.x % 4 * 4 + pixel.y % 4) * 7 % 16) / 16.0;
    float hidden = 0.0;
    for (int i = 0; i < samples; ++i) {
        float angle = 2.39996 * float(i) + 6.28319 * turn, share = (float(i) + fract(turn * 4.0) + 0.25) / float(samples);
        vec3 way = point_at(pixel + ivec2(round(vec2(cos(angle), sin(angle)) * max(share * share * pixels, 1.0)))) - here;
        float rise = (dot(way, n) + 0.0006 * here.z) / (length(way) + 1e-4);
        hidden += max(rise - 0.1, 0.0) * clamp(1.5 - length(way) / reach, 0.0, 1.0);
    }
    result = vec4(max(1.0 - 2.2 * hidden / float(samples), 0.25));
#endif
}
