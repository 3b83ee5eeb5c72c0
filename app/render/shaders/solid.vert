// Every mesh, in every pass. The switches are those of `Shading` in gl/solid_pass.cpp.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 color;
layout(location = 4) in vec4 joints;
layout(location = 5) in vec4 weights;
// For each instance:
layout(location = 6) in mat4 placement;
layout(location = 10) in vec4 tint;
layout(location = 11) in vec3 extra;  // Glow, marking, first joint.
layout(location = 12) in vec3 own_finish;

uniform mat4 to_clip, to_shadow;
uniform vec4 base_color;
uniform vec3 sun, stone;
uniform vec2 nudge;
uniform float shadow_texel, shadow_depth;
uniform samplerBuffer joint_matrices;

out vec3 world, facing, in_shadow;
out vec2 texel, on_face, shadow_slope;
out vec4 albedo;
flat out vec2 half_face, style;
flat out vec3 finish;

mat4 joint(float index) {
    int at = 4 * int(index + extra.z);
    return mat4(texelFetch(joint_matrices, at), texelFetch(joint_matrices, at + 1),
                texelFetch(joint_matrices, at + 2), texelFetch(joint_matrices, at + 3));
}

// The two coordinates that run along a face of the unit cube.
vec2 along_face(vec3 v) { return abs(normal.x) > 0.5 ? v.zy : abs(normal.y) > 0.5 ? v.xz : v.xy; }

void main() {
#ifdef SKINNED
    mat4 m = joint(joints.x) * weights.x + joint(joints.y) * weights.y + joint(joints.z) * weights.z +
             joint(joints.w) * weights.w;
#else
    mat4 m = placement;
#endif
    world = (m * vec4(position, 1)).xyz;
    gl_Position = to_clip * vec4(world, 1);
    gl_Position.xy += nudge * gl_Position.w;

    // Cofactors keep normals right under uneven scale, and the sign does so in a mirror.
    mat3 cofactors = mat3(cross(m[1].xyz, m[2].xyz), cross(m[2].xyz, m[0].xyz), cross(m[0].xyz, m[1].xyz));
    facing = normalize(cofactors * normal * sign(dot(m[0].xyz, cofactors[0])));
    // A surface must not shade itself, whichever of its sides the sun is on.
    vec3 clear = world + facing * (dot(facing, sun) < 0.0 ? -1.8 : 1.8) * shadow_texel;
    in_shadow = (to_shadow * vec4(clear, 1)).xyz * 0.5 + 0.5;

#ifdef PLAIN
    vec4 own = vec4(1);
#else
    vec4 own = max(base_color * color, 0.0);
#endif
#ifdef FINE
    const vec3 gamma = vec3(2.2);
    // The surface's plane in the shadow map's units, which are not the same along all axes.
    vec3 plane = vec3(dot(facing, normalize(vec3(to_shadow[0].x, to_shadow[1].x, to_shadow[2].x))),
                      dot(facing, normalize(vec3(to_shadow[0].y, to_shadow[1].y, to_shadow[2].y))), dot(facing, sun));
    shadow_slope = plane.xy * sign(plane.z) / max(abs(plane.z), 0.15) * (shadow_texel * 2048.0 / shadow_depth);
#else
    const vec3 gamma = vec3(2);
    shadow_slope = vec2(0);
#endif
    albedo = vec4(pow(own.rgb, gamma / 2.2) * pow(tint.rgb, gamma), own.a * tint.a);
#ifdef BOX
    if (extra.y > 5.5) {  // Marking::stone_sides. A higher top is lighter, so that it stands out from the floor.
        albedo.rgb = facing.y > 0.5 ? albedo.rgb * (1.0 + 0.14 * clamp(world.y, -2.0, 4.0)) : pow(stone, gamma);
    }
    // Less of the sky reaches the foot of a side.
    albedo.rgb *= 1.0 + 0.26 * (1.0 - abs(facing.y)) * ((world.y - m[3].y) / (abs(m[0].y) + abs(m[1].y) + abs(m[2].y)));
#endif
    texel = uv;
    style = extra.xy;
    finish = own_finish;
    vec3 size = vec3(length(m[0].xyz), length(m[1].xyz), length(m[2].xyz));
    on_face = along_face(position * size);
    half_face = along_face(size) * 0.5;
}
