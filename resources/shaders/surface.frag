in vec3 point;
in vec3 smoothNormal;
in float scalePlace;
in float offScale;

const int kPlain = 0, kField = 1, kLabels = 2, kCrossings = 3;
uniform int colouring;
uniform vec3 frontColour;
uniform vec3 backColour;
uniform vec3 neutralColour;
uniform vec3 alarmColour;
uniform sampler2D palette;  // row 0: the colour scale; row 1: the class colours
uniform usamplerBuffer labels;
uniform int firstTriangle;
uniform float gloss;
uniform float opacity;

vec3 baseColour() {
    if (colouring == kField) {
        // Corners that are off the scale stand at 0, and must not pull the others' colour down.
        float fraction = clamp(scalePlace / max(1.0 - offScale, 1e-3), 0.0, 1.0);
        vec3 onScale = texelFetch(palette, ivec2(int(fraction * 255.0), 0), 0).rgb;
        return mix(onScale, neutralColour, smoothstep(0.4, 0.9, offScale));
    }
    if (colouring == kLabels || colouring == kCrossings) {
        uint label = texelFetch(labels, firstTriangle + gl_PrimitiveID).r;
        if (colouring == kCrossings) return label == 0u ? neutralColour : alarmColour;
        return texelFetch(palette, ivec2(int(label % 256u), 1), 0).rgb;
    }
    return gl_FrontFacing ? frontColour : backColour;
}

void main() {
    vec3 toEye = normalize(eye - point);
    vec3 facet = normalize(cross(dFdx(point), dFdy(point)));  // always faces the eye
    vec3 normal = gl_FrontFacing ? smoothNormal : -smoothNormal;
    // Where a mesh has no consistent sides, as at a junction of three sheets, smooth normals cancel.
    normal = dot(normal, facet) > 0.2 ? normalize(normal) : facet;

    float facing = dot(normal, toLight);
    const float blur = 0.006;
    float lit = lightAt(point + sign(facing) * normal * 1.5 * blur * shadowWidth, blur);
    float key = lit * (max(facing, 0.0) + 0.25 * (1.0 - gloss) * max(-facing, 0.0));  // some shines through cloth
    float head = max(dot(normal, toEye), 0.0);
    vec3 sky = mix(vec3(0.10, 0.10, 0.11), vec3(0.24, 0.26, 0.30), 0.5 + 0.5 * normal.z);
    vec3 light = sky + vec3(0.74, 0.71, 0.66) * key + 0.26 * head * head;
    if (colouring == kField || colouring == kLabels) {
        // Colours that stand for numbers stay close to the legend's.
        pixel = vec4(baseColour() * sqrt(mix(light.g, 1.0, 0.35 * (1.0 - offScale))), 1.0);
        return;
    }

    float sheen = 0.10 * pow(1.0 - head, 3.0);
    float highlight = (0.03 + 0.2 * gloss) * lit * pow(max(dot(normal, normalize(toEye + toLight)), 0.0), 30.0);
    pixel = vec4(toScreen(toLinear(baseColour()) * light + sheen + highlight), opacity);
}
