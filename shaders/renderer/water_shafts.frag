#version 330 core
// Shafts of sunlight under water. The waves focus it in patches, and each patch lights the murk below it.
#include "frame.glsl"

in vec2 uv;
out vec4 result;

const int STEPS = QUALITY == 0 ? 5 : 20;
const float REACH = QUALITY == 0 ? 5.0 : 9.0, REPEAT = 32.0; // Metres.
const float SHARPNESS = QUALITY == 0 ? 2.5 : 5.0, THRESHOLD = 0.72;
const float DOWNWARD_LOSS = 0.45, EYEWARD_LOSS = 0.25; // Stops per metre.
const vec3 SCATTERING = 0.22 * vec3(0.35, 0.9, 0.9);   // Per metre.

void main()
{
    vec3 scenery = position_at(uv);
    vec3 ray = normalize(scenery);
    float stride = min(min(length(scenery), REACH), frame.surface_above / max(ray.y, 1e-4)) / float(STEPS);
    // Refraction steepens the light.
    vec2 slant = frame.sun_direction[0].xz / (frame.sun_direction[0].y + 0.8);
    // Jittering the few steps of low quality would show as grain.
    float jitter = QUALITY == 0 ? 0.5 : interleaved_gradient_noise(gl_FragCoord.xy);
    float gathered = 0.0;
    for (int taken = 0; taken < STEPS; taken++) {
        vec3 position = ray * stride * (float(taken) + jitter);
        float depth = frame.surface_above - position.y;
        vec2 entry = wrapped_ground(position) + slant * depth;
        float focus =
            textureLod(noise_map, entry / REPEAT + frame.wrapped_seconds * vec2(0.004, 0.003), 0.0).a;
        gathered += square(saturate((focus - THRESHOLD) * SHARPNESS + 0.5)) *
                    exp2(-DOWNWARD_LOSS * depth - EYEWARD_LOSS * length(position)) * saturate(0.2 + depth);
    }
    gathered *= stride * saturate(frame.sun_direction[0].y * 3.0);
    result = vec4(max(frame.sun_color[0], 0.0) * SCATTERING * gathered, 0.0);
}
