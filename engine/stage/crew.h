/* A crew of a few threads, which last as long as the chore. */
#ifndef SQUALL_STAGE_CREW_H
#define SQUALL_STAGE_CREW_H

#include "base/crew.h"

squall_crew squall_crew_share;

#endif
