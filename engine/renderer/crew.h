/* A crew of a few threads, which last as long as the chore. */
#ifndef SQUALL_RENDERER_CREW_H
#define SQUALL_RENDERER_CREW_H

#include "base/job_pool.h"

squall_crew squall_crew_share;

#endif
