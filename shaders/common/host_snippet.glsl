// The snippet as a host gets it: with no variants, and within two texture units.
#define SQUALL_HOST
#define SQUALL_FROXELS
#include "snippet.glsl"
