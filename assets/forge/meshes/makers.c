#include "parts.h"

#define MAKER(kind)                \
    static void make_##kind(void)  \
    {                              \
        forge_build(forge_##kind); \
    }

MAKER(houses)
MAKER(landmarks)
MAKER(props)
MAKER(trees)
MAKER(plants)
MAKER(rocks)
MAKER(crags)
MAKER(halls)
MAKER(aliens)
MAKER(wilds)

const forge_maker forge_meshes_makers[] = {
    {"houses", make_houses},
    {"landmarks", make_landmarks},
    {"props", make_props},
    {"trees", make_trees},
    {"plants", make_plants},
    {"rocks", make_rocks},
    {"crags", make_crags},
    {"halls", make_halls},
    {"aliens", make_aliens},
    {"wilds", make_wilds},
    {0},
};
