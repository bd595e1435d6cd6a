#include "support/check.h"

#include "base/memory.h"
#include "base/random.h"
#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

void check_between(double value, double low, double high, const char *what, const char *file, int line)
{
    if (value >= low && value <= high)
        return;
    print_error("%s is %.9g, outside %.9g..%.9g\n", what, value, low, high);
    _fail(file, line);
}

void check_near(double value, double expected, double tolerance, const char *what, const char *file, int line)
{
    check_between(value, expected - tolerance, expected + tolerance, what, file, line);
}

void check_contains(const char *text, const char *part, const char *file, int line)
{
    if (text && strstr(text, part))
        return;
    print_error("\"%s\" is not in \"%s\"\n", part, text ? text : "(null)");
    _fail(file, line);
}

bool json_is_finite(const char *json)
{
    bool quoted = false;
    for (const char *at = json; *at; at += 1 + (*at == '\\')) {
        quoted ^= *at == '"';
        if (!quoted && (strncmp(at, "nan", 3) == 0 || strncmp(at, "inf", 3) == 0))
            return false;
    }
    return true;
}

static void *counting_resize(void *user, void *memory, size_t size)
{
    test_host *host = user;
    if (size && ++host->allocations == host->refuse_at)
        return NULL;
    if (size && !memory)
        host->live_blocks++;
    if (!size && memory)
        host->live_blocks--;
    return squall_host_default().resize(NULL, memory, size);
}

static void keep_log(void *user, squall_log_level level, const char *line)
{
    (void)level;
    test_host *host = user;
    size_t length = strlen(host->log);
    squall_format(host->log + length, sizeof host->log - length, "%s\n", line);
}

static char *path_under(const char *variable, const char *name)
{
    static squall_host host;
    static squall_arena paths = {.host = &host};
    host = squall_host_default();
    const char *folder = getenv(variable);
    if (!folder)
        fail_msg("%s is not set: run the tests with ./dev test, or ctest", variable);
    return squall_arena_format(&paths, "%s/%s", folder, name);
}

const char *source_path(const char *name)
{
    return path_under("SQUALL_SOURCE", name);
}

static bool is_under(const char *variable, const char *path)
{
    const char *folder = getenv(variable);
    return folder && strncmp(path, folder, strlen(folder)) == 0;
}

/* Each look for a file that is not there lists a folder, and each world looks for hundreds. No test changes
 * the source, so there one look will do. */
static int64_t size_remembering_misses(void *user, const char *path)
{
    static uint64_t misses[1 << 16];
    uint64_t hash = squall_hash_bytes(0, path, strlen(path)), *miss = &misses[hash % SQUALL_COUNT(misses)];
    int64_t size = *miss == hash ? -1 : squall_host_default().file_size(user, path);
    if (size < 0 && is_under("SQUALL_SOURCE", path) && !is_under("SQUALL_SCRATCH", path))
        *miss = hash;
    return size;
}

void test_host_init(test_host *host)
{
    static const char *search_paths[2];
    search_paths[0] = source_path("assets");
    search_paths[1] = source_path(".");
    *host = (test_host){.host = squall_host_default()};
    host->host.user = host;
    host->host.resize = counting_resize;
    host->host.log = keep_log;
    host->host.file_size = size_remembering_misses;
    host->host.search_paths = search_paths;
    host->host.search_path_count = SQUALL_COUNT(search_paths);
}

const char *scratch_path(const char *name)
{
    char *path = path_under("SQUALL_SCRATCH", name);
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0777);
        *slash = '/';
    }
    return path;
}

const char *scratch_bytes(const char *name, const void *bytes, size_t size)
{
    const char *path = scratch_path(name);
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
    return path;
}

const char *scratch_text(const char *name, const char *text)
{
    return scratch_bytes(name, text, strlen(text));
}

const char *sample_path(const char *name)
{
    if (!getenv("SQUALL_SAMPLES"))
        skip();
    return path_under("SQUALL_SAMPLES", name);
}
