/* A Fabulae game's calendar and weather, as a climate and a small zone that uses it. */
#ifndef SQUALL_TOOLS_IMPORT_FABULAE_MODULE_H
#define SQUALL_TOOLS_IMPORT_FABULAE_MODULE_H

#include "tools/import/job.h"

/* `folder` is the one that holds config.xml. */
bool squall_fabulae_recognise(const char *folder);
squall_status squall_fabulae_convert(squall_job *job, const char *folder, squall_error *error);

#endif
