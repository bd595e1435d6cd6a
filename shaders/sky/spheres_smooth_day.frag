#version 330 core
// The smooth part of an HDR picture of the day sky, which stands for it in the haze LUT and so in the fog.
// The sky takes it out again, and puts the picture in: exactly, because both LUTs have the same texels.
#include "uniforms.glsl"
in vec2 uv;
out vec4 result;

uniform sampler2D day_picture;
uniform float day_blur; // The mipmap that holds that part.

void main()
{
    float margin = 0.5 / float(max(textureSize(day_picture, 0).y >> int(day_blur), 1));
    float down = min(acos(panorama_direction(uv).y) / PI, 0.5 - margin); // Clear of the picture's ground.
    vec4 blurred = textureLod(day_picture, vec2(uv.x, max(down, margin)), day_blur);
    result = vec4(mix(fog_color, blurred.rgb * dimming, blurred.a), 1.0);
}
