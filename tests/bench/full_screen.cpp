/* The floor for any picture: one pass over the screen, with one filtered texture fetch for each pixel. */
#include "window.h"

#include <numeric>

namespace
{

constexpr int texture_side = 512;

const char *const vertex_source = R"(#version 330 core
out vec2 place;
void main()
{
    place = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    gl_Position = vec4(place * 2.0 - 1.0, 0.0, 1.0);
})";

const char *const fragment_source = R"(#version 330 core
uniform sampler2D picture;
in vec2 place;
out vec4 result;
void main()
{
    result = texture(picture, place);
})";

void attach(GLuint program, GLenum stage, const char *source)
{
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
}

void draw()
{
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glFinish();
}

} // namespace

int main()
{
    open_window();
    GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, vertex_source);
    attach(program, GL_FRAGMENT_SHADER, fragment_source);
    glLinkProgram(program);
    glUseProgram(program);

    std::vector<GLuint> texels(texture_side * texture_side);
    std::iota(texels.begin(), texels.end(), 0);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, texture_side, texture_side, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 texels.data());
    median_of(1, 8, draw);
    report("frame", median_of(45, 1, draw), 0);
    return glGetError() != GL_NO_ERROR;
}
