in vec3 point;

uniform vec3 centre;
uniform float radius;  // the ground has faded away here
uniform vec3 axisU;
uniform vec3 axisV;
uniform vec2 gridShift;  // puts the lines at round world coordinates
uniform float spacing;
uniform float opacity;

// Lines a pixel wide, which fade out before they crowd.
float gridLines(vec2 cells) {
    vec2 perPixel = fwidth(cells);
    vec2 pixelsAway = abs(fract(cells - 0.5) - 0.5) / perPixel;
    vec2 strength = max(1.0 - pixelsAway, 0.0) * (1.0 - smoothstep(0.05, 0.3, perPixel));
    return max(strength.x, strength.y);
}

void main() {
    vec2 along = vec2(dot(point - centre, axisU), dot(point - centre, axisV));
    vec2 cells = (along + gridShift) / spacing;
    float lines = max(0.4 * gridLines(cells), gridLines(0.1 * cells));
    vec3 colour = mix(vec3(0.36, 0.385, 0.43), vec3(0.52, 0.55, 0.61), lines);
    float fade = 1.0 - smoothstep(0.05, 1.0, length(along) / radius);
    pixel = vec4(colour * mix(0.58, 1.0, lightAt(point, 0.02)), opacity * fade * fade);
}
