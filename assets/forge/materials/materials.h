/* The pictures that the meshes and the land wear. Each function writes several. */
#pragma once

void forge_materials_ground(void);
void forge_materials_building(void);
void forge_materials_foliage(void);
