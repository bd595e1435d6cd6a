/* Keeps a walk above 15 frames a second on a slow or busy machine, by giving up some sharpness. */
#ifndef SQUALL_RENDERER_PACE_H
#define SQUALL_RENDERER_PACE_H

/* Start one as zeros. */
typedef struct squall_pace {
    float thrift;            /* For a shot. */
    int frames, slow_frames; /* Of the present round. */
    int quick_frames;        /* How far they have lately outnumbered the others. */
} squall_pace;

/* Call it after each frame, with the time that the frame's work took. */
void squall_pace_report(squall_pace *pace, double seconds);

#endif
