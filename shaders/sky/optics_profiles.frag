#version 330 core
// The colours of each effect by its angle, summed over the spectrum, the sizes of drops and the sun's disc.
#include "../common/maths.glsl"
#include "optics_profiles.glsl"
in vec2 uv;
out vec4 result;

const float SAMPLES = 128.0, VIOLET = 0.4, RED = 0.69; // Micrometres, as are all lengths here.
const float RAINDROP_RADIUS = 330.0, CLOUD_DROP_RADIUS = 6.0;
const float RAINDROP_SPREAD = 0.7, CLOUD_DROP_SPREAD = 0.22; // Shares of those.
const float SUN_DEGREES = 0.53;

// Close to the CIE's colour matching functions, in linear sRGB.
vec3 spectral_color(float wavelength)
{
    vec4 away = (wavelength - vec4(0.448, 0.54, 0.606, 0.525)) / vec4(0.032, 0.052, 0.042, 0.034);
    vec4 lobes = exp(-away * away);
    return vec3(lobes.z - 0.22 * lobes.w + 0.06 * lobes.x, lobes.y - 0.1 * lobes.z - 0.05 * lobes.x,
                lobes.x - 0.05 * lobes.y);
}

// The square of Airy's function. Its fringes far inside a bow are too fine to see, and give way to their
// mean.
float airy_squared(float z)
{
    vec2 terms = vec2(0.355028, -0.258819 * z);
    float series = 0.0;
    for (float k = 3.0; k < 40.0; k += 3.0) {
        series += terms.x + terms.y;
        terms *= clamp(z * z * z, -64.0, 64.0) / (k * (k + vec2(-1.0, 1.0)));
    }
    float depth = max(-z, 1.0);
    float fringes = 1.0 + sin(4.0 / 3.0 * depth * sqrt(depth)) * fade_out(4.0, 8.0, depth);
    return z < -3.5 ? fringes / (TAU * sqrt(depth)) : z < 3.5 ? series * series : 0.0;
}

// Light that has been reflected once or twice in a drop, by Airy's theory. `size` is the drop's girth in
// wavelengths. It spills inward from the first bow and outward from the second, which leaves a dark band.
float bow(float reflections, float angle, float index, float size)
{
    float chords = reflections + 1.0, spare = chords * chords - 1.0, excess = index * index - 1.0;
    float incidence = acos(sqrt(excess / spare));
    float deviation = 2.0 * incidence - 2.0 * chords * asin(sin(incidence) / index) + reflections * PI;
    float curvature =
        spare * spare / (chords * chords) * sqrt(chords * chords - index * index) / pow(excess, 1.5);
    float beyond = (radians(angle) - abs(PI - deviation)) * (reflections == 1.0 ? 1.0 : -1.0);
    return airy_squared(beyond * pow(size * size / curvature, 1.0 / 3.0));
}

float rainbow(float angle, float wavelength, float radius)
{
    const float FIRST_GAIN = 5.0, SECOND_GAIN = 0.7;
    float index = 1.3247 + 0.003088 / square(wavelength), size = TAU * radius / wavelength;
    return FIRST_GAIN * bow(1.0, angle, index, size) * smoothstep(22.0, 42.0, angle) +
           SECOND_GAIN * bow(2.0, angle, index, size) * fade_out(53.0, 60.0, angle);
}

// Tumbling crystals crowd their light just outside the least deviation.
float halo(float angle, float wavelength)
{
    const float BLUR = 0.3, RIM = 0.8, SKIRT = 4.5; // Degrees.
    float beyond = angle - least_deviation(1.3007 + 0.0033 / square(wavelength));
    return smoothstep(-BLUR, BLUR, beyond) * dot(vec2(0.9, 0.35), exp(-max(beyond, 0.0) / vec2(RIM, SKIRT))) *
           fade_out(30.0, 41.0, angle);
}

// Bessel's functions of orders 0, 1 and 2, by his integral.
vec3 bessel(float x)
{
    const float STEPS = 16.0;
    vec3 sum = vec3(0.0);
    for (float i = 0.5; i < STEPS; i++)
        sum += cos(vec3(0.0, 1.0, 2.0) * PI * i / STEPS - x * sin(PI * i / STEPS));
    return sum / STEPS;
}

// Cloud drops diffract light forward as small discs would, and backward as small rings.
vec2 corona_and_glory(float angle, float wavelength, float radius)
{
    float x = max(TAU * radius / wavelength * radians(abs(angle)), 1e-3);
    vec3 j = bessel(x);
    // A corona's rings are a sixtieth as bright as its middle, and an eye makes up for much of that.
    const float ADAPTATION = 0.22;
    return vec2(square(2.0 * j.y / x) * (1.0 + ADAPTATION * x * x), 0.4 * j.x * j.x + 2.0 * j.z * j.z) *
           fade_out(2.0, 10.5, angle);
}

void main()
{
    int row = int(uv.y * 4.0);
    vec3 sum = vec3(0.0), white = vec3(0.0);
    for (float i = 0.5; i < SAMPLES; i++) {
        vec2 spread = fract(i * vec2(0.7548777, 0.5698403)) - 0.5;
        float wavelength = mix(VIOLET, RED, i / SAMPLES);
        float angle = uv.x * PROFILE_DEGREES[row] + 0.85 * SUN_DEGREES * spread.x;
        float light;
        if (row == RAINBOW)
            light = rainbow(angle, wavelength, RAINDROP_RADIUS * (1.0 + RAINDROP_SPREAD * spread.y));
        else if (row == HALO)
            light = halo(angle, wavelength);
        else
            light = corona_and_glory(angle, wavelength,
                                     CLOUD_DROP_RADIUS *
                                         (1.0 + CLOUD_DROP_SPREAD * spread.y))[row == GLORY ? 1 : 0];
        sum += spectral_color(wavelength) * light;
        white += spectral_color(wavelength);
    }
    result = vec4(sum / white, 1.0);
}
