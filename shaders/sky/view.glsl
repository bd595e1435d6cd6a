// The camera, under any depth convention. Positions are in metres from the eye, along the world's axes.
uniform mat4 clip_from_world, world_from_clip;
uniform vec4 view_screen; // Width and height in pixels, radians to a pixel, and 1 with a depth texture.
uniform vec2 view_corner; // In the host's framebuffer.
uniform float far_depth, lowest_depth; // In clip space.
uniform sampler2D scenery_depth;

const float NO_SCENERY = 1e9;

// From gl_FragCoord in the host's framebuffer, to pixels of the view and to its textures.
vec2 view_pixel(vec4 fragment)
{
    return fragment.xy - view_corner;
}

vec2 view_uv(vec4 fragment)
{
    return view_pixel(fragment) / view_screen.xy;
}

// Toward a point of the screen, which runs -1..1. Not of unit length, but fit to interpolate.
vec3 view_ray(vec2 screen)
{
    return (world_from_clip * vec4(screen, 0.0, 1.0)).xyz;
}

// Where a direction lies on the far plane.
vec4 clip_at_far_plane(vec3 direction)
{
    vec4 clip = clip_from_world * vec4(direction, 0.0);
    return vec4(clip.xy, far_depth * clip.w, clip.w);
}

// What it takes to read the scenery's depth. llvmpipe fetches a uniform afresh for every pixel, so a vertex
// shader that covers many of them passes this on as a flat output.
struct Gauge {
    mat4 world_from_clip;
    vec4 uv_from_fragment; // A scale, and then an offset.
    float far_depth, lowest_depth, has_depth;
};

Gauge view_gauge()
{
    return Gauge(world_from_clip, vec4(1.0, 1.0, -view_corner) / view_screen.xyxy, far_depth, lowest_depth,
                 view_screen.w);
}

// Metres from the eye to the scenery at `uv`, or NO_SCENERY where there is none or no depth texture.
float scenery_distance(Gauge gauge, vec2 uv)
{
    float depth = mix(gauge.lowest_depth, 1.0, textureLod(scenery_depth, uv, 0.0).r);
    vec4 position = gauge.world_from_clip * vec4(uv * 2.0 - 1.0, depth, 1.0);
    bool open = gauge.has_depth == 0.0 || depth == gauge.far_depth || position.w <= 0.0;
    return open ? NO_SCENERY : length(position.xyz) / position.w;
}

// The same at gl_FragCoord.
float scenery_behind(Gauge gauge, vec4 fragment)
{
    return scenery_distance(gauge, fragment.xy * gauge.uv_from_fragment.xy + gauge.uv_from_fragment.zw);
}
