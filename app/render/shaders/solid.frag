// It follows simple.frag, or with FINE physical.frag.
in vec3 world, facing, in_shadow;
in vec2 texel, on_face, shadow_slope;
in vec4 albedo;
flat in vec2 half_face, style;
flat in vec3 finish;  // Metallic, roughness, emission.

uniform sampler2D color_map, emissive_map, metal_rough_map, normal_map, occlusion_map, occlusion;
uniform vec3 eye, haze, emissive;
uniform vec2 haze_range, picture_size;
uniform float alpha_cutoff, normal_scale, occlusion_strength;
uniform vec4 outline_color;
uniform float dash_pixels;
uniform int window_count;
uniform vec4 window_centers[3];  // And the floor.
uniform vec4 window_axes[3];     // And how far behind the centre it goes on.
uniform vec4 window_shapes[3];   // Strength and radius.
uniform bool blended;

out vec4 result;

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

// How much of a wall is faded here: round a line of sight, above a floor and in front of what is looked at.
float window() {
    float faded = 0.0;
    for (int i = 0; i < window_count; ++i) {
        vec3 offset = world - window_centers[i].xyz, axis = window_axes[i].xyz;
        float aside = length(offset - axis * dot(offset, axis));
        float ahead = dot(offset.xz, axis.xz) + max(offset.y - 0.8, 0.0) + window_axes[i].w;
        faded = max(faded, window_shapes[i].x * (1.0 - smoothstep(window_shapes[i].y * 0.55, window_shapes[i].y, aside)) *
                               smoothstep(0.1, 0.4, world.y - window_centers[i].w) * smoothstep(-0.1, 0.2, ahead));
    }
    return faded;
}

#ifdef FINE
// The map's axes are found from how its coordinates change between pixels, so a mesh needs no tangents.
vec3 mapped_normal(vec3 n) {
    vec3 across = cross(dFdy(world), n), along = cross(n, dFdx(world));
    vec3 u = across * dFdx(texel.x) + along * dFdy(texel.x), v = across * dFdx(texel.y) + along * dFdy(texel.y);
    vec3 bump = (texture(normal_map, texel).xyz * 2.0 - 1.0) * vec3(normal_scale, -normal_scale, 1);
    return normalize(u * inversesqrt(dot(u, u) + 1e-30) * bump.x + v * inversesqrt(dot(v, v) + 1e-30) * bump.y + n * bump.z);
}

vec3 lit(vec3 n, vec3 to_eye, vec3 color) {
    float openness = blended ? 1.0 : texture(occlusion, gl_FragCoord.xy / picture_size).x;
    Point p = Point(world, to_eye, n, n, color, finish.x, finish.y, openness);
#ifdef METAL_ROUGH_MAP
    vec3 packed_values = texture(metal_rough_map, texel).rgb;
    p.metallic *= packed_values.b;
    p.roughness *= packed_values.g;
#endif
#ifdef NORMAL_MAP
    p.normal = mapped_normal(n);
#endif
#ifdef OCCLUSION_MAP
    p.openness *= mix(1.0, texture(occlusion_map, texel).r, occlusion_strength);
#endif
    return shade(p, in_shadow, shadow_slope);
}
#else
vec3 lit(vec3 n, vec3 to_eye, vec3 color) { return shade(n, to_eye, color, in_shadow); }
#endif

void main() {
#if defined(DEPTH)
    result = vec4(0);
#ifdef CUTOUT
    if (albedo.a * texture(color_map, texel).a < alpha_cutoff) {
        discard;
    }
#endif
#ifdef WINDOW
    if (window() > 0.004) {
        discard;
    }
#endif
#elif defined(OUTLINE)
    if (dash_pixels > 0.0 && fract((gl_FragCoord.x + 0.37 * gl_FragCoord.y) / dash_pixels) > 0.6) {
        discard;
    }
    result = outline_color;
#else
    vec3 n = normalize(gl_FrontFacing ? facing : -facing);
    vec4 surface = albedo;
#ifdef TEXTURED
    vec4 painted = texture(color_map, texel);
    surface *= vec4(from_srgb(painted.rgb), painted.a);
#endif
#ifdef GRID
    surface.rgb *= grid(n);
#endif
#ifdef BOX
    surface.rgb *= box_shade();
#endif
    float range = length(eye - world);
    vec3 to_eye = (eye - world) / range;
#ifdef EMISSIVE_MAP
    vec3 glow = emissive * from_srgb(texture(emissive_map, texel).rgb);
#else
    vec3 glow = emissive + surface.rgb * finish.z;
#endif
    vec3 color = mix(lit(n, to_eye, surface.rgb) + glow, surface.rgb * 0.9 + 0.25, style.x);
    color = mix(to_screen(color), haze, clamp((range - haze_range.x) / haze_range.y, 0.0, 0.85));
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
    result.a = 1.0 - 0.85 * faded;
#endif
#endif
}
