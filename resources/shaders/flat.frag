uniform vec4 colour;

void main() { pixel = colour; }
