in vec3 point;

uniform vec3 centre;
uniform float radius;  // the ground has faded away here
uniform vec3 axisU;
uniform vec3 axisV;
uniform vec2 gridShift;  // puts the lines at round world coordinates
uniform float spacing;
uniform float lineWidth;  // pixels
uniform float opacity;
uniform vec4 groundColour;
uniform vec4 gridColour;
uniform vec4 shadeColour;  // laid over the ground where no light reaches

// Lines that fade out before they crowd.
float gridLines(vec2 cells) {
    vec2 perPixel = lineWidth * fwidth(cells);
    vec2 pixelsAway = abs(fract(cells - 0.5) - 0.5) / perPixel;
    vec2 strength = max(1.0 - pixelsAway, 0.0) * (1.0 - smoothstep(0.05, 0.3, perPixel));
    return max(strength.x, strength.y);
}

void main() {
    vec2 along = vec2(dot(point - centre, axisU), dot(point - centre, axisV));
    vec2 cells = (along + gridShift) / spacing;
    float lines = max(0.4 * gridLines(cells), gridLines(0.1 * cells));
    vec4 ground = mix(groundColour, gridColour, lines);
    float shade = shadeColour.a * (1.0 - lightAt(point, 0.02));
    float cover = mix(ground.a, 1.0, shade);
    vec3 colour = mix(ground.rgb * ground.a, shadeColour.rgb, shade) / max(cover, 1e-4);
    float fade = 1.0 - smoothstep(0.05, 1.0, length(along) / radius);
    pixel = vec4(colour, cover * opacity * fade * fade);
}
