// Light at high quality, for solid.frag: glTF's metal and roughness model under a sky, a sun and lamps.
uniform sampler2DShadow shadow_map, far_shadow_map, lamp_shadow_maps;
uniform sampler2D shadow_depths;
uniform mat4 to_far_shadow;
uniform float shadow_texel, far_shadow_texel, shadow_depth;  // m.
uniform vec3 sun, sun_light, zenith_light, horizon_light, nadir_light;

// These numbers are those of gl/lighting.cpp.
const int shadowed_lamps = 6;
const float lamp_texels = 256.0, lamp_near = 0.1, lamp_margin = 0.95;
uniform int lamp_count;
uniform vec4 lamp_places[24];  // And the range.
uniform vec4 lamp_strengths[24];
uniform vec4 lamp_cones[24];  // Its dot product with the way that the light goes, and 1, is the share that goes there.

const float pi = 3.14159265;
const float sun_width = 0.035;  // Radians.

struct Point {
    vec3 at, to_eye;
    vec3 flat_normal, normal;  // Without and with the normal map.
    vec3 color;
    float metallic, roughness, openness;
};

vec3 from_srgb(vec3 color) {
    return mix(color / 12.92, pow((color + 0.055) / 1.055, vec3(2.4)), step(0.04045, color));
}

// Colours are kept as they are up to a knee, and above it bend toward white.
vec3 to_screen(vec3 light) {
    const float knee = 0.76, room = 1.0 - knee;
    float peak = max(max(light.r, light.g), max(light.b, knee));
    float kept = 1.0 - room * room / (peak - knee + room);
    light = mix(light * kept / peak, vec3(kept), 1.0 - 1.0 / (0.15 * (peak - kept) + 1.0));
    return mix(light * 12.92, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light));
}

// Point `i` of so many that cover the unit disc evenly.
vec2 in_disc(int i, int count) {
    float angle = 2.39996 * float(i);
    return vec2(cos(angle), sin(angle)) * sqrt((float(i) + 0.5) / float(count));
}

float beyond_edge(vec2 at) { return clamp(max(abs(at.x - 0.5), abs(at.y - 0.5)) * 20.0 - 9.0, 0.0, 1.0); }

// A shadow is softer the further it falls from what casts it. `slope` is how the surface's own depth changes.
float sunlight(Point p, vec3 at, vec2 slope) {
    const float widest = 6.0;  // Texels.
    float texel = 1.0 / float(textureSize(shadow_depths, 0).x);
    at.z = min(at.z, 1.0);
    vec2 gaps = vec2(0, 1e-6);
    for (int i = 0; i < 6; ++i) {
        vec2 aside = i == 0 ? vec2(0) : in_disc(i, 6) * widest * texel;
        float gap = (at.z + dot(slope, aside) - textureLod(shadow_depths, at.xy + aside, 0.0).x) * shadow_depth;
        gaps += gap > 0.03 ? vec2(gap, 1) : vec2(0);
    }
    float radius = clamp(0.5 * sun_width * gaps.x / gaps.y / shadow_texel, 1.2, widest) * texel;
    float lit = 0.0;
    for (int i = 0; i < 12; ++i) {
        vec2 aside = in_disc(i, 12) * radius;
        lit += texture(shadow_map, at + vec3(aside, dot(slope, aside))) / 12.0;
    }
    float far_lit = 1.0;
#ifdef FAR_SHADOWS
    vec3 far_at = (to_far_shadow * vec4(p.at + p.flat_normal * 2.0 * far_shadow_texel, 1)).xyz * 0.5 + 0.5;
    far_lit = max(texture(far_shadow_map, vec3(far_at.xy, min(far_at.z, 1.0))), beyond_edge(far_at.xy));
#endif
    return mix(lit, far_lit, beyond_edge(at.xy));
}

// What a light from that way, which would make a white surface white, sends to the eye. The highlight is GGX.
vec3 reflected(Point p, vec3 to_light, float least_roughness) {
    vec3 between = normalize(to_light + p.to_eye);
    float to_source = max(dot(p.normal, to_light), 0.0), to_eye = max(dot(p.normal, p.to_eye), 1e-3);
    float along = max(dot(p.normal, between), 0.0), grazing = 1.0 - max(dot(between, p.to_eye), 0.0);
    float alpha = max(p.roughness * p.roughness, least_roughness);
    float spread = alpha / (along * along * (alpha * alpha - 1.0) + 1.0);
    float unmasked = 0.5 / mix(2.0 * to_source * to_eye + 1e-5, to_source + to_eye, alpha);
    vec3 head_on = mix(vec3(0.04), p.color, p.metallic);
    vec3 fresnel = mix(head_on, vec3(1), grazing * grazing * grazing * grazing * grazing);
    return (p.color * (1.0 - p.metallic) * (1.0 - fresnel) + fresnel * spread * spread * unmasked) * to_source;
}

// Each lamp has a row of six maps, one for each face of a cube.
float lamplight(int lamp, vec3 way, float range) {
    vec3 size = abs(way);
    int axis = size.x > max(size.y, size.z) ? 0 : size.y > size.z ? 1 : 2;
    way = axis == 0 ? way : axis == 1 ? way.yzx : way.zxy;
    float ahead = max(abs(way.x), lamp_near);
    vec2 on_face = vec2(way.y, way.z * -sign(way.x)) / ahead * lamp_margin * 0.5 + 0.5;
    vec2 tile = vec2(2 * axis + (way.x < 0.0 ? 1 : 0), lamp);
    float depth = range / (range - lamp_near) * (1.0 - lamp_near / ahead);
    float lit = 0.0;
    for (int i = 0; i < 4; ++i) {
        vec2 at = (tile + on_face + in_disc(i, 4) * 1.3 / lamp_texels) / vec2(6, shadowed_lamps);
        lit += texture(lamp_shadow_maps, vec3(at, depth)) / 4.0;
    }
    return lit;
}

vec3 from_lamp(Point p, int lamp) {
    vec3 way = p.at - lamp_places[lamp].xyz;
    float square = max(dot(way, way), 0.01), share = square / (lamp_places[lamp].w * lamp_places[lamp].w);
    way *= inversesqrt(square);
    float cone = clamp(dot(lamp_cones[lamp], vec4(way, 1)), 0.0, 1.0);
    return lamp_strengths[lamp].rgb * (cone * cone * max(1.0 - share * share, 0.0) / (pi * square)) * reflected(p, -way, 0.02);
}

vec3 sky_light(vec3 way, float blur) {
    vec3 mean = 0.4 * horizon_light + 0.6 * mix(nadir_light, zenith_light, way.y * 0.5 + 0.5);
    vec3 sharp = way.y > 0.0 ? mix(zenith_light, horizon_light, exp(-4.5 * way.y))
                             : mix(nadir_light, horizon_light, exp(12.0 * way.y));
    return mix(sharp, mean, blur);
}

vec3 shade(Point p, vec3 in_shadow, vec2 shadow_slope) {
    float grazing = 1.0 - max(dot(p.normal, p.to_eye), 0.0);
    vec3 head_on = mix(vec3(0.04), p.color, p.metallic);
    vec3 fresnel = mix(head_on, max(head_on, 1.0 - p.roughness), grazing * grazing * grazing * grazing * grazing);
    vec3 light = p.color * (1.0 - p.metallic) * (1.0 - fresnel) * sky_light(p.normal, 1.0) +
                 fresnel * (1.0 - 0.4 * p.roughness * p.roughness) * sky_light(reflect(-p.to_eye, p.normal), p.roughness);
    light = light * p.openness + sun_light * reflected(p, sun, sun_width / 2.0) * sunlight(p, in_shadow, shadow_slope);
#ifdef LAMPS
    for (int lamp = 0; lamp < min(lamp_count, shadowed_lamps); ++lamp) {
        vec3 way = p.at - lamp_places[lamp].xyz;
        light += from_lamp(p, lamp) * lamplight(lamp, way + p.flat_normal * (length(way) * 4.0 / lamp_texels), lamp_places[lamp].w);
    }
    for (int lamp = shadowed_lamps; lamp < lamp_count; ++lamp) {
        light += from_lamp(p, lamp);
    }
#endif
    return light;
}
