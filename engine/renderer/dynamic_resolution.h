/* Keeps a walk above 15 frames a second on a slow or busy machine, by giving up some sharpness. */
#pragma once

/* Start one as zeros. */
typedef struct squall_dynamic_resolution {
    int steps, most_steps;   /* Down from the full size. */
    int frames, slow_frames; /* Of the present round. */
    int quick_frames;        /* How far they have lately outnumbered the others. */
} squall_dynamic_resolution;

/* Both return the share of the full width and height to draw. Call the first before each frame, with the
 * pixels that it has at full size, and the second after it, with the time that its work took. */
float squall_dynamic_resolution_share(squall_dynamic_resolution *resolution, float full_pixels);
float squall_dynamic_resolution_report(squall_dynamic_resolution *resolution, double seconds);
