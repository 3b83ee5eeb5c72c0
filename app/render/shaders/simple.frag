// Light at low quality, for solid.frag. It is mixed with a gamma of 2, which costs a product and a root for each pixel
// instead of two powers.
uniform sampler2DShadow shadow_map;
uniform vec3 sun, sun_light, zenith_light, horizon_light, nadir_light;

vec3 from_srgb(vec3 color) { return color * color; }
vec3 to_screen(vec3 light) { return sqrt(light); }

vec3 shade(vec3 n, vec3 to_eye, vec3 color, vec3 in_shadow) {
    float toward = max(dot(n, to_eye), 0.0);
    float rim = (1.0 - toward) * (1.0 - toward) * (1.0 - toward);
    vec2 out_from_middle = abs(in_shadow.xy - 0.5);
    float lit = max(texture(shadow_map, vec3(in_shadow.xy, min(in_shadow.z, 1.0))),
                    clamp(max(out_from_middle.x, out_from_middle.y) * 20.0 - 9.0, 0.0, 1.0));
    vec3 sky = 0.33 * horizon_light + 0.45 * mix(nadir_light, zenith_light, n.y * 0.5 + 0.5);
    return color * (sky * (1.0 + 0.3 * toward + 0.45 * rim) + sun_light * max(dot(n, sun), 0.0) * lit);
}
