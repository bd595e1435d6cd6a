/* What a host can get wrong with no error from OpenGL, and only a wrong picture to show for it. Each kind
 * goes to its log once. */
#pragma once

#include <squall/gl.h>

typedef struct squall_mistakes {
    unsigned said;                 /* A bit to each kind. */
    unsigned checked_programs[16]; /* Those whose samplers were looked at. */
    size_t checked_count;
    unsigned on_unit_zero; /* The snippet's texture, if it was left there. */
} squall_mistakes;

/* Each returns false if the call cannot go on. */
bool squall_mistakes_check_view(squall_gl *gl, const squall_frame *frame, const squall_view *view);
bool squall_mistakes_check_binding(squall_gl *gl, unsigned program, int first_unit);
/* Once the host has had its turn to draw with the snippet. */
void squall_mistakes_check_unit_zero(squall_gl *gl);
void squall_mistakes_say_no_scenery(squall_gl *gl);
