#version 330 core
in vec3 line_color;
out vec4 result;

void main()
{
    result = vec4(line_color, 1.0);
}
