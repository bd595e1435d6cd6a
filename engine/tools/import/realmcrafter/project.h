/* A RealmCrafter project, converted. */
#ifndef SQUALL_TOOLS_IMPORT_REALMCRAFTER_PROJECT_H
#define SQUALL_TOOLS_IMPORT_REALMCRAFTER_PROJECT_H

#include "tools/import/job.h"

/* `folder` is a project's data folder. */
bool squall_rc_recognise(const char *folder);
squall_status squall_rc_convert(squall_job *job, const char *folder, squall_error *error);

#endif
