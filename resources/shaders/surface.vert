layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in float value;

uniform mat4 model;  // turns, shifts and scales evenly
uniform mat4 worldToClip;

out vec3 point;
out vec3 smoothNormal;
out float fieldValue;

void main() {
    point = (model * vec4(position, 1.0)).xyz;
    smoothNormal = mat3(model) * normal / length(model[0].xyz);
    fieldValue = value;
    gl_Position = worldToClip * vec4(point, 1.0);
}
