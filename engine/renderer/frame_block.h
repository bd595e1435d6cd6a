/* The uniform block that every shader of the renderer shares. It mirrors frame.glsl. */
#pragma once

#include "renderer/quality.h"
#include "sky/lighting.h"

typedef struct squall_frame_block {
    float view_projection[16];
    squall_vec3 ray_right;
    float right_padding;
    squall_vec3 ray_up;
    float rain;
    squall_vec3 ray_forward;
    float forward_padding;
    squall_vec3 wrapped_eye;
    float wrapped_seconds;
    squall_color ambient_sky;
    float all_indoors;
    squall_color ambient_ground;
    float exposure;
    squall_color ambient_room;
    float surface_above;
    squall_vec3 wind;
    float haze;
    squall_vec3 eye_in_cover;
    float cover_side;
    float pixel[2], pixel_padding[2];
    squall_vec3 toward_afterglow;
    float afterglow;
    float sun_discs[2], glitter, padding;
    struct {
        squall_vec3 toward;
        float padding;
    } sun_direction[SQUALL_SHADED_SUNS];
    struct {
        squall_color light;
        float padding;
    } sun_color[SQUALL_SHADED_SUNS];
    struct squall_block_cascade {
        float turn[4], eye[3], reach;
    } cascades[SQUALL_MAX_SHADOWED_SUNS * SQUALL_MAX_CASCADES];
    squall_vec3 eye_in_rooms;
    float rooms_weight, eye_indoors, rooms_padding[3];
    float gust_phases[SQUALL_GUST_WAVES], gust_strength, gust_padding, screen[2];
} squall_frame_block;

struct squall_render_context;

/* All but what concerns the shadow and cover maps. */
squall_frame_block squall_frame_block_of(const struct squall_render_context *context);
