/* The keys by which a document names another description, such as a zone's for an emitter. Those that it
 * inherits count, and those within its prefabs' files do not. */
#pragma once

#include "tools/authoring/document.h"

/* `path` is spelt as the library spells it. */
bool squall_document_links_to(squall_document *document, const char *path);
/* Makes them all say `name` instead, as one step to undo. */
squall_status squall_document_relink(squall_document *document, const char *path, const char *name,
                                     squall_error *error);
