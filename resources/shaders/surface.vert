layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in float value;

uniform mat4 model;  // turns, shifts and scales evenly
uniform mat4 worldToClip;
uniform vec2 fieldRange;
uniform bool logarithmic;

out vec3 point;
out vec3 smoothNormal;
out float scalePlace;  // 0 to 1 along the colour scale
out float offScale;    // 1 where a logarithmic field is zero

float placeOnScale() {
    if (!logarithmic) return (value - fieldRange.x) / (fieldRange.y - fieldRange.x);
    // Clamped at the vertex, so that a spike does not flood the triangles around it.
    return log(clamp(value, fieldRange.x, fieldRange.y) / fieldRange.x) / log(fieldRange.y / fieldRange.x);
}

void main() {
    point = (model * vec4(position, 1.0)).xyz;
    smoothNormal = mat3(model) * normal / length(model[0].xyz);
    offScale = logarithmic && value <= 0.0 ? 1.0 : 0.0;
    scalePlace = placeOnScale();
    gl_Position = worldToClip * vec4(point, 1.0);
}
