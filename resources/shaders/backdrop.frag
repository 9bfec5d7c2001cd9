in float height;

void main() { pixel = vec4(mix(vec3(0.21, 0.225, 0.26), vec3(0.125, 0.135, 0.165), height), 1.0); }
