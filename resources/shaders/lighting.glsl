// Comes before every fragment shader. Light is added up in linear units.

uniform vec3 eye;
uniform vec3 toLight;
uniform mat4 worldToShadow;
uniform sampler2DShadow shadowMap;
uniform int shadowTaps;
uniform float shadowWidth;  // metres across the shadow map
uniform vec2 tileCorner;    // pixels; carries the grain across the tiles of a large picture

out vec4 pixel;

vec3 toLinear(vec3 colour) { return colour * colour; }
vec3 toScreen(vec3 colour) { return sqrt(colour); }

// The share of the light that reaches a point, averaged over a spiral of taps.
// `blur` is the spiral's radius as a fraction of the shadow map.
float lightAt(vec3 point, float blur) {
    vec3 mapped = (worldToShadow * vec4(point, 1.0)).xyz * 0.5 + 0.5;
    if (any(greaterThan(abs(mapped.xy - 0.5), vec2(0.5)))) return 1.0;
    float depth = min(mapped.z - 0.5 * blur, 0.9999);
    // Turning the spiral from pixel to pixel trades bands for fine grain.
    float turn = 6.2832 * fract(dot(mod(gl_FragCoord.xy + tileCorner, 1024.0), vec2(0.7548777, 0.5698403)));
    vec2 direction = vec2(cos(turn), sin(turn));
    const mat2 goldenAngle = mat2(-0.7373688, 0.6754903, -0.6754903, -0.7373688);
    float lit = 0.0;
    for (int tap = 0; tap < shadowTaps; ++tap) {
        float radius = blur * sqrt((float(tap) + 0.5) / float(shadowTaps));
        lit += textureLod(shadowMap, vec3(mapped.xy + radius * direction, depth), 0.0);
        direction = goldenAngle * direction;
    }
    return lit / float(shadowTaps);
}
