// llvmpipe fetches a uniform afresh for every pixel, and a dozen floats cost it as much as a texture,
// while flat inputs cost nothing. So for a software renderer, a vertex shader that covers many pixels
// passes the frame on. With `uv` and a lamp, this fills the 32 vectors that there is room for.
#if defined(SQUALL_FLAT_UNIFORMS)
#undef SQUALL_FLAT_UNIFORMS
#define PASSING_FLAT
#endif
#include "frame.glsl"

#if defined(PASSING_FLAT)
#undef frame
uniform vec4 squall_values[6];
flat out vec4 squall_flat_values[6];
flat out Frame frame;
flat out Cascade cascades[3];
#if defined(SINGLE_LAMP)
uniform vec4 stored_single_lamp[2];
flat out vec4 single_lamp[2];
#endif
#endif

void pass_flat_uniforms()
{
#if defined(PASSING_FLAT)
    squall_flat_values = squall_values;
    frame = stored_frame;
    cascades = Cascade[](stored_cascades[0], stored_cascades[1], stored_cascades[2]);
#if defined(SINGLE_LAMP)
    single_lamp = stored_single_lamp;
#endif
#endif
}
