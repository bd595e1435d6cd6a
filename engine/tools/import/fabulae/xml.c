/* Expat reads the file, and never opens the DTD that it names. */
#include "tools/import/fabulae/xml.h"

#include "platform/encoding.h"

#include <expat.h>
#include <string.h>

enum { LARGEST_NUMBER = 1000000 };

static const char spaces[] = " \t\r\n";

typedef struct reading {
    squall_job *job;
    XML_Parser parser;
    squall_xml *open;
    squall_buffer text; /* Since the last tag. */
} reading;

static unsigned long line_number(XML_Parser parser)
{
#if XML_MAJOR_VERSION * 100 + XML_MINOR_VERSION >= 209
    return (unsigned long)XML_GetCurrentLineNumber64(parser);
#else
    return XML_GetCurrentLineNumber(parser);
#endif
}

static const char *trimmed(squall_job *job, const char *text)
{
    text += strspn(text, spaces);
    size_t length = strlen(text);
    while (length && strchr(spaces, text[length - 1]))
        length--;
    return squall_job_text(job, "%.*s", (int)length, text);
}

static squall_xml *add_child(reading *state, const char *name, const char *text)
{
    squall_xml *parent = state->open;
    squall_xml *child = squall_job_alloc(state->job, 1, sizeof *child);
    *child = (squall_xml){.name = trimmed(state->job, name),
                          .text = trimmed(state->job, text),
                          .path = parent->path,
                          .line = line_number(state->parser),
                          .parent = parent};
    *(parent->last ? &parent->last->next : &parent->first) = child;
    parent->last = child;
    return child;
}

static void open_element(void *user, const char *name, const char **attributes)
{
    reading *state = user;
    state->open = add_child(state, name, "");
    for (; *attributes; attributes += 2)
        add_child(state, attributes[0], attributes[1]);
    squall_buffer_clear(&state->text);
}

static void add_text(void *user, const char *text, int length)
{
    squall_buffer_add_bytes(&((reading *)user)->text, text, (size_t)length);
}

static void close_element(void *user, const char *name)
{
    (void)name;
    reading *state = user;
    state->job->arena.failed |= state->text.failed;
    if (state->text.length)
        state->open->text = trimmed(state->job, state->text.text);
    if (state->open->parent)
        state->open = state->open->parent;
    squall_buffer_clear(&state->text);
}

/* Expat knows Unicode and Latin-1, and asks for a table of any other encoding that a file declares. */
static int describe_encoding(void *user, const char *name, XML_Encoding *encoding)
{
    (void)user;
    for (int byte = 0; byte < 256; byte++) {
        char text[8];
        int32_t letter = 0;
        if (squall_transcode(name, &(char){(char)byte}, 1, "UTF-8", text, sizeof text) == SIZE_MAX)
            return XML_STATUS_ERROR;
        squall_utf8_decode(text, &letter);
        encoding->map[byte] = letter == '?' && byte != '?' ? -1 : (int)letter;
    }
    return XML_STATUS_OK;
}

/* Fabulae's own reader does not look at closing tags, and its stock config.xml has several that are
 * mistyped as `</<name>`. */
static void mend_closing_tags(squall_bytes *bytes)
{
    size_t kept = 0;
    for (size_t i = 0; i < bytes->size; i++)
        if (kept < 2 || bytes->data[i] != '<' || memcmp(bytes->data + kept - 2, "</", 2) != 0)
            bytes->data[kept++] = bytes->data[i];
    bytes->size = kept;
}

const squall_xml *squall_xml_read(squall_job *job, const char *path)
{
    squall_bytes bytes;
    squall_xml *document = squall_job_alloc(job, 1, sizeof *document);
    if (!squall_job_read(job, path, &bytes))
        return NULL;
    document->path = path;
    mend_closing_tags(&bytes);
    XML_Parser parser = squall_job_need(job, XML_ParserCreate(NULL));
    reading state = {.job = job, .parser = parser, .open = document, .text = {.host = &job->host}};
    XML_SetUserData(parser, &state);
    XML_SetUnknownEncodingHandler(parser, describe_encoding, NULL);
    XML_SetElementHandler(parser, open_element, close_element);
    XML_SetCharacterDataHandler(parser, add_text);
    bool sound = XML_Parse(parser, (const char *)bytes.data, (int)bytes.size, XML_TRUE) == XML_STATUS_OK;
    if (!sound)
        squall_job_leave_out(job, SQUALL_FILE_CLIMATE,
                             squall_job_text(job, "%s:%lu", path, line_number(parser)),
                             "the file is left out, because its XML is damaged: %s",
                             XML_ErrorString(XML_GetErrorCode(parser)));
    XML_ParserFree(parser);
    squall_buffer_free(&state.text);
    return sound ? document->first : NULL;
}

static const squall_xml *first_named(const squall_xml *element, const char *name)
{
    while (element && !squall_same_text(element->name, name))
        element = element->next;
    return element;
}

const squall_xml *squall_xml_child(const squall_xml *parent, const char *name)
{
    return parent ? first_named(parent->first, name) : NULL;
}

const squall_xml *squall_xml_next(const squall_xml *element)
{
    return first_named(element->next, element->name);
}

const char *squall_xml_text(const squall_xml *parent, const char *name, const char *otherwise)
{
    const squall_xml *child = squall_xml_child(parent, name);
    return child && *child->text ? child->text : otherwise;
}

float squall_xml_number(squall_job *job, const squall_xml *parent, const char *name, float otherwise)
{
    const squall_xml *child = squall_xml_child(parent, name);
    double number = otherwise;
    if (child && !squall_parse_number(child->text, &number))
        squall_job_warn(job, squall_xml_place(job, child),
                        "%s should be a number, so %g stands in for \"%s\"", name, number, child->text);
    return (float)fmin(fmax(number, -LARGEST_NUMBER), LARGEST_NUMBER);
}

const char *squall_xml_place(squall_job *job, const squall_xml *element)
{
    return squall_job_text(job, "%s:%zu", element->path, element->line);
}
