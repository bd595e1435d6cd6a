/* What every test program needs: cmocka, sharper assertions, a host that keeps count, and files. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <squall/host.h>

/* Unlike cmocka's assert_float_equal(), these fail on NaN. */
#define assert_between(value, low, high) check_between(value, low, high, #value, __FILE__, __LINE__)
#define assert_near(value, expected, tolerance) \
    check_near(value, expected, tolerance, #value, __FILE__, __LINE__)
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)

void check_between(double value, double low, double high, const char *what, const char *file, int line);
void check_near(double value, double expected, double tolerance, const char *what, const char *file,
                int line);
void check_contains(const char *text, const char *part, const char *file, int line);

/* Whether printf() has left no `nan` or `inf` outside the quotes. */
bool json_is_finite(const char *json);

/* A host that finds the shipped media and zones, counts allocations and keeps its log. */
typedef struct test_host {
    squall_host host;
    size_t allocations; /* Calls that allocated or resized. */
    size_t live_blocks;
    size_t refuse_at; /* When not 0, the allocation with this number fails. */
    char log[16384];
} test_host;

/* `host` must not move afterwards. */
void test_host_init(test_host *host);

/* Each returns a path that lasts as long as the program. */
const char *source_path(const char *name);  /* In the source tree. */
const char *scratch_path(const char *name); /* In this program's own folder; makes the folders above it. */
const char *scratch_text(const char *name, const char *text);
const char *scratch_bytes(const char *name, const void *bytes, size_t size);
/* Under the folder of outside samples that SQUALL_SAMPLES names. Without one, the test is skipped. */
const char *sample_path(const char *name);

/* Each system has its own way to do these. The first returns the name for setlocale(). */
const char *make_german_locale(void);
void use_state_folder(const char *folder);
