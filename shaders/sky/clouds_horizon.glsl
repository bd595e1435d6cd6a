// For vertex shaders that draw a map of the clouds: what is below the horizon may be left out.
#include "view.glsl"

uniform bool clipped;
#ifdef GL_ES // It has no clip planes, so the fragment shader discards instead.
out float clip_distance;
#else
#define clip_distance gl_ClipDistance[0]
#endif

void clip_at_horizon(vec3 direction)
{
    const float BELOW_HORIZON = 0.02; // Radians.
    clip_distance = clipped ? direction.y + BELOW_HORIZON * length(view_ray(vec2(0.0))) : 1.0;
}
