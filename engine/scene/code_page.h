/* Old Windows programs stored names in the computer's code page. */
#ifndef SQUALL_SCENE_CODE_PAGE_H
#define SQUALL_SCENE_CODE_PAGE_H

#include "base/files.h"

#include <iconv.h>

#define SQUALL_WESTERN_CODE_PAGE 1252

/* Close it with iconv_close(). Returns false for a number that names no Windows code page. */
bool squall_code_page_open(int number, iconv_t *code_page);

/* Writes stored bytes as UTF-8, with `?` for each one that means nothing. False when too long. */
bool squall_code_page_decode(iconv_t code_page, const void *bytes, size_t size, char name[SQUALL_PATH_BYTES]);

#endif
