in vec2 from_middle;  // Pixels.
in vec4 ink;
in vec4 form;  // Half the width, the same with the dark edge, that edge's strength, softness.

out vec4 result;

void main() {
    float how_far = length(from_middle);
#ifdef EDGE
    float covered = clamp((form.y - how_far) / (form.y - form.x), 0.0, 1.0);
    result = vec4(0.05, 0.06, 0.12, ink.a * form.z * covered);
#else
    float inward = clamp(1.0 - how_far / form.x, 0.0, 1.0);
    float covered = mix(clamp(form.x - how_far + 0.5, 0.0, 1.0), inward * inward, form.w);
    result = vec4(ink.rgb, ink.a * covered);
#endif
}
