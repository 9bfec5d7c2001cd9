uniform vec4 colour;

// A dot with a dark rim, which shows on any background.
void main() {
    float radius = 2.0 * length(gl_PointCoord - 0.5);
    vec3 shade = mix(colour.rgb, vec3(0.08), smoothstep(0.52, 0.7, radius));
    pixel = vec4(shade, 1.0 - smoothstep(0.82, 1.0, radius));
}
