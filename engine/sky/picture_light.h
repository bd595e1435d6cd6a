/* What squall_gl_relight() returns. */
#pragma once

#include <squall/frame.h>

enum { SQUALL_RELIT_SUNS = 64 + 1 }; /* As many as a zone may have, and the picture's. */

typedef struct squall_relit_frame {
    squall_frame frame;
    squall_sun suns[SQUALL_RELIT_SUNS];
    const squall_sun *sun_list[SQUALL_RELIT_SUNS];
} squall_relit_frame;
