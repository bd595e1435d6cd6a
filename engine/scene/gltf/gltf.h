/* glTF 2.0 meshes, as text or binary. */
#pragma once

#include "base/files.h"
#include "scene/builder.h"

/* `file` holds the contents of builder->path, and may be changed. A fault is left in the builder. Returns
 * false, having done nothing, for glTF 1.0. */
bool squall_gltf_read(squall_builder *builder, squall_bytes file);
