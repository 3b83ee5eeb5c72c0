in vec3 world, facing, in_shadow;
in vec2 texel, on_face;
in vec4 albedo;
flat in vec2 half_face, style;

uniform sampler2D image;
uniform sampler2DShadow shadow_map;
uniform vec3 eye, sun, haze, emissive;
uniform vec2 haze_range;
uniform float alpha_cutoff;
uniform vec4 outline_color;
uniform float dash_pixels;
uniform vec3 window_center, window_axis;
uniform vec3 window_shape;  // Strength, radius, floor.
uniform bool blended;

out vec4 result;

float sunlight() {
    vec3 at = vec3(in_shadow.xy, min(in_shadow.z, 1.0));
#ifdef SOFT
    float texel_size = 1.25 / float(textureSize(shadow_map, 0).x);
    float lit = 0.0;
    for (int i = 0; i < 9; ++i) {
        lit += texture(shadow_map, at + vec3(i % 3 - 1, i / 3 - 1, 0) * texel_size) / 9.0;
    }
#else
    float lit = texture(shadow_map, at);
#endif
    vec2 out_from_middle = abs(at.xy - 0.5);
    return max(lit, clamp(max(out_from_middle.x, out_from_middle.y) * 20.0 - 9.0, 0.0, 1.0));
}

// 1 where `how_far` is under `limit`, with an edge as soft as `blur`.
float within(float how_far, float limit, float blur) { return clamp((limit - how_far) / blur + 0.5, 0.0, 1.0); }

// A line at every metre and a faint chequer, on faces that lie along the axes.
float grid(vec3 n) {
    vec3 blur = fwidth(world) + 1e-5;
    vec3 lines = clamp((0.008 - abs(fract(world + 0.5) - 0.5)) / blur + 0.7, 0.0, 1.0);
    lines *= step(abs(n), vec3(0.6)) * clamp(1.0 - blur * 5.0, 0.0, 1.0);
    vec3 lean = abs(n);
    float is_square = clamp(max(lean.x, max(lean.y, lean.z)) * 10.0 - 8.0, 0.0, 1.0);
    float chequer = fract(dot(floor(world), step(lean, vec3(0.6))) * 0.5) - 0.25;
    return 1.0 - is_square * (0.15 * max(lines.x, max(lines.y, lines.z)) + 0.09 * chequer);
}

// Worn edges, and the marking that tells a box's role: see `Marking` in sketch/draw_list.hpp.
float box_shade() {
    vec2 inset = half_face - abs(on_face);
    vec2 blurs = fwidth(on_face) + 1e-5;
    float shade = 1.0 + 0.35 * max(within(inset.x, 0.025, blurs.x), within(inset.y, 0.025, blurs.y));
#ifdef MARKED
    float blur = max(blurs.x, blurs.y);
    float border = min(0.11, 0.4 * min(half_face.x, half_face.y));
    float frame = within(min(inset.x, inset.y), border, blur);
    float stripes = within(abs(fract((on_face.x + on_face.y) * 2.0) - 0.5), 0.25, blur * 3.0);
    float bars = within(abs(fract(on_face.x * 3.0) - 0.5), 0.12, blur * 3.0);
    float bolts = within(length(inset - border * 1.6), border * 0.36, blur);
    int marking = int(style.y + 0.5);
    float dark = marking == 1   ? (1.0 - frame) * (0.22 + 0.14 * within(min(inset.x, inset.y), border + 0.015, blur))
                 : marking == 2 ? 0.2 * (1.0 - frame) + 0.6 * bolts
                 : marking == 3 ? 0.35 * stripes
                 : marking == 4 ? 0.45 * bars * (1.0 - frame)
                                : 0.7 * stripes * within(min(inset.x, inset.y), border * 1.6, blur);
    shade *= 1.0 - dark;
#endif
    return shade;
}

// How much of a wall is faded here: round the line of sight, above the player's feet and in front of the player.
float window() {
    vec3 offset = world - window_center;
    float aside = length(offset - window_axis * dot(offset, window_axis));
    float ahead = dot(offset.xz, window_axis.xz) + max(offset.y - 0.8, 0.0);
    return window_shape.x * (1.0 - smoothstep(window_shape.y * 0.55, window_shape.y, aside)) *
           smoothstep(0.1, 0.4, world.y - window_shape.z) * smoothstep(-0.1, 0.2, ahead);
}

void main() {
#if defined(DEPTH)
    result = vec4(0);
#elif defined(OUTLINE)
    if (dash_pixels > 0.0 && fract((gl_FragCoord.x + 0.37 * gl_FragCoord.y) / dash_pixels) > 0.6) {
        discard;
    }
    result = outline_color;
#else
    vec3 n = normalize(gl_FrontFacing ? facing : -facing);
    vec4 surface = albedo;
#ifdef TEXTURED
    vec4 painted = texture(image, texel);
    surface *= vec4(painted.rgb * painted.rgb, painted.a);
#endif
#ifdef GRID
    surface.rgb *= grid(n);
#endif
#ifdef BOX
    surface.rgb *= box_shade();
#endif
    float range = length(eye - world);
    vec3 to_eye = (eye - world) / range;
    float toward = max(dot(n, to_eye), 0.0);
    float rim = (1.0 - toward) * (1.0 - toward) * (1.0 - toward);

    vec3 light = mix(vec3(0.24, 0.23, 0.27), vec3(0.34, 0.4, 0.52), n.y * 0.5 + 0.5) + 0.12 * toward +
                 vec3(0.86, 0.76, 0.56) * max(dot(n, sun), 0.0) * sunlight();
    vec3 color = surface.rgb * (light + 0.18 * rim) + emissive;
    color = mix(color, surface.rgb * 0.9 + 0.25, style.x);
    color = mix(sqrt(color), haze, clamp((range - haze_range.x) / haze_range.y, 0.0, 0.85));
    result = vec4(color, blended ? surface.a : 1.0);
#ifdef CUTOUT
    if (surface.a < alpha_cutoff) {
        discard;
    }
#endif
#ifdef WINDOW
    // A wall is drawn twice: what is whole of it among the solids, and the rest with the glass.
    float faded = window();
    if ((faded > 0.004) != blended) {
        discard;
    }
    result.a = 1.0 - 0.8 * faded;
#endif
#endif
}
