// The camera, under any depth convention. Positions are in metres from the eye, along the world's axes.
#include "../common/maths.glsl"

uniform mat4 clip_from_world, world_from_clip;
uniform vec4 view_screen;
uniform vec2 view_corner;              // In the host's framebuffer.
uniform float far_depth, lowest_depth; // In clip space.
uniform sampler2D scenery_depth;

#define view_size view_screen.xy  // Pixels.
#define pixel_angle view_screen.z // Radians.
#define has_depth_texture view_screen.w

const float NO_SCENERY = 1e9;

// From gl_FragCoord in the host's framebuffer, to pixels of the view and to its textures.
vec2 view_pixel(vec4 fragment)
{
    return fragment.xy - view_corner;
}

vec2 view_uv(vec4 fragment)
{
    return view_pixel(fragment) / view_size;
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
struct Unprojection {
    mat4 world_from_clip;
    vec4 uv_from_fragment; // A scale, and then an offset.
    float far_depth, lowest_depth, has_depth;
};

Unprojection view_unprojection()
{
    vec4 uv_from_fragment = vec4(1.0, 1.0, -view_corner) / view_size.xyxy;
    return Unprojection(world_from_clip, uv_from_fragment, far_depth, lowest_depth, has_depth_texture);
}

// Metres from the eye to the scenery at `uv`, or NO_SCENERY where there is none or no depth texture.
float scenery_distance(Unprojection view, vec2 uv)
{
    float depth = mix(view.lowest_depth, 1.0, textureLod(scenery_depth, uv, 0.0).r);
    vec4 position = view.world_from_clip * vec4(uv * 2.0 - 1.0, depth, 1.0);
    bool open = view.has_depth == 0.0 || depth == view.far_depth || position.w <= 0.0;
    return open ? NO_SCENERY : length(position.xyz) / position.w;
}

// The same at gl_FragCoord, which shows `place`. Along one ray distance goes with w, so this is quicker.
float scenery_behind(Unprojection view, vec4 fragment, vec3 place)
{
    vec2 uv = fragment.xy * view.uv_from_fragment.xy + view.uv_from_fragment.zw;
    float depth = mix(view.lowest_depth, 1.0, textureLod(scenery_depth, uv, 0.0).r);
    float per_w = dot(transpose(view.world_from_clip)[3], vec4(uv * 2.0 - 1.0, depth, 1.0));
    bool open = view.has_depth == 0.0 || depth == view.far_depth || per_w <= 0.0;
    return open ? NO_SCENERY : length(place) * fragment.w / per_w;
}
