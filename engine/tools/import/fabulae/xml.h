/* An XML file as a tree. Attributes are children too, since Fabulae takes a value in either form. */
#pragma once

#include "base/maths.h"
#include "tools/import/job.h"

typedef struct squall_xml {
    const char *name;
    const char *text; /* With no space at either end. */
    const char *path; /* Of the file. */
    size_t line;
    struct squall_xml *parent, *first, *last, *next;
} squall_xml;

/* Returns the root element. NULL for a missing file, or with a warning for a damaged one. */
const squall_xml *squall_xml_read(squall_job *job, const char *path);

/* These match names in any letter case, and take NULL for an element with nothing in it. */
const squall_xml *squall_xml_child(const squall_xml *parent, const char *name);
/* The next with the same name. */
const squall_xml *squall_xml_next(const squall_xml *element);
const char *squall_xml_text(const squall_xml *parent, const char *name, const char *otherwise);
/* Warns of what is there and is not a number. */
float squall_xml_number(squall_job *job, const squall_xml *parent, const char *name, float otherwise);

/* `file:line`, for a warning. */
const char *squall_xml_place(squall_job *job, const squall_xml *element);
