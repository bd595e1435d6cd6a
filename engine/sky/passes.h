/* The sky's passes, each in a file of its own. One that has nothing to show returns at once. */
#ifndef SQUALL_SKY_PASSES_H
#define SQUALL_SKY_PASSES_H

#include "sky/dome.h"

/* Each draws into the cloud map. */
void squall_clouds_draw_panorama(squall_dome *dome, const squall_drawing *drawing, int width, int height);
void squall_clouds_draw_view(squall_dome *dome, const squall_drawing *drawing);

/* At the far plane, in this order. */
void squall_backdrop_draw(squall_dome *dome, const squall_drawing *drawing);
void squall_stars_draw(squall_dome *dome, const squall_drawing *drawing);
void squall_suns_draw(squall_dome *dome, const squall_drawing *drawing);
void squall_shooting_stars_draw(squall_dome *dome, const squall_drawing *drawing);
void squall_aurora_draw(squall_dome *dome, const squall_drawing *drawing);
void squall_skyline_draw(squall_dome *dome, const squall_drawing *drawing);

/* Over the scenery. */
void squall_heat_haze_draw(squall_dome *dome, const squall_drawing *drawing);
void squall_smog_draw(squall_dome *dome, const squall_drawing *drawing);
void squall_downpour_draw(squall_dome *dome, const squall_drawing *drawing);
void squall_bolt_draw(squall_dome *dome, const squall_drawing *drawing);
void squall_sun_rays_draw(squall_dome *dome, const squall_drawing *drawing);
void squall_flares_draw(squall_dome *dome, const squall_drawing *drawing);

#endif
