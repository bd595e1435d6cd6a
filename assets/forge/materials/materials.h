/* The pictures that the meshes and the land wear. Each function writes several. */
#ifndef FORGE_MATERIALS_MATERIALS_H
#define FORGE_MATERIALS_MATERIALS_H

void forge_materials_ground(void);
void forge_materials_building(void);
void forge_materials_foliage(void);

#endif
