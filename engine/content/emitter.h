/* An emitter file: how particles are born, move, look and die. */
#ifndef SQUALL_CONTENT_EMITTER_H
#define SQUALL_CONTENT_EMITTER_H

#include "content/fields.h"

typedef struct squall_emitter {
    squall_heading heading;
    int max_particles;
} squall_emitter;

extern const squall_table squall_emitter_table;

#endif
