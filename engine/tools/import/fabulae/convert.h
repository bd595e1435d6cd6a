/* What the parts of a Fabulae import share. */
#pragma once

#include "content/zone.h"
#include "tools/import/fabulae/xml.h"

typedef struct fabulae_module {
    squall_job *job;
    const char *folder;
    const squall_xml *config; /* May be NULL. */
    struct fabulae_weather *weathers;
} fabulae_module;

/* The path of what config.xml names under `key` in `section`. */
const char *squall_fabulae_path(const fabulae_module *module, const char *section, const char *key,
                                const char *otherwise);

/* Also plans a file for each modifier, and for each level of rain or snow that has sounds. */
void squall_fabulae_convert_climate(fabulae_module *module, squall_climate *climate);
void squall_fabulae_convert_calendar(fabulae_module *module, const squall_climate *climate,
                                     squall_zone *zone);
