#include "forge.h"
#include "materials.h"

const forge_maker forge_materials_makers[] = {
    {"ground", forge_materials_ground},
    {"building", forge_materials_building},
    {"foliage", forge_materials_foliage},
    {0},
};
