/* Text from one encoding to another. They go by their usual names: "UTF-8", "UTF-16LE", "CP1252". */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Writes `size` bytes into `out`, with a `?` for each that means nothing, and then a zero byte. Returns the
 * length without that; or SIZE_MAX, if an encoding is unknown or the text needs more than `room`. */
size_t squall_transcode(const char *from, const void *bytes, size_t size, const char *to, char *out,
                        size_t room);
