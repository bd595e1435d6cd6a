#include "frame.glsl"

#if defined(MANY_MATERIALS)
const int MATERIAL_COUNT = 8;
#else
const int MATERIAL_COUNT = 4;
#endif
