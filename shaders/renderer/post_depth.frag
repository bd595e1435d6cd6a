#version 330 core
// The scenery's depth, as the host's own projection would have left it.
uniform sampler2D depth_buffer;
uniform vec2 host_depth; // At infinity, and at our near plane. Both kinds of depth go with 1 / metres.
in vec2 uv;

void main()
{
    gl_FragDepth = clamp(mix(host_depth.y, host_depth.x, textureLod(depth_buffer, uv, 0.0).r), 0.0, 1.0);
}
