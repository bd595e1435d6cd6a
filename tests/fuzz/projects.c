/* RealmCrafter's formats. The input replaces one file of a small project, which is then imported whole.
 * Several formats are mostly zeros, so in an input a run of them is a mark and a 16-bit count. */
#include "fuzz/targets.h"
#include "import/disk.h"
#include "import/realmcrafter/project.h"
#include "support/imports.h"

#include <string.h>

static const char zeros_mark[] = "\xfe\xfd";
enum { MARK_BYTES = 2, RUN_BYTES = MARK_BYTES + 2, SHORTEST_RUN = 32 };

static packed file;
static squall_import_desc desc;
static const char *data_folder;

static void plant_shortened(const fuzz_target *target)
{
    squall_bytes whole;
    squall_host disk = squall_host_default();
    assert_int_equal(squall_file_read(&disk, project_path(target->file), SIZE_MAX, &whole, NULL), SQUALL_OK);
    file.size = 0;
    for (size_t at = 0; at < whole.size;) {
        size_t run = 0;
        while (at + run < whole.size && whole.data[at + run] == 0 && run < UINT16_MAX)
            run++;
        if (run >= SHORTEST_RUN)
            pack(&file, "t h", zeros_mark, (int)run);
        else
            pack(&file, "b", whole.data[at]);
        at += run >= SHORTEST_RUN ? run : 1;
    }
    fuzz_plant(target, file.bytes, file.size);
    squall_free(&disk, whole.data);
}

void prepare_import(const fuzz_target *target)
{
    const revisions layouts[] = {{1, 1, 1, 1, 1}, {3, 1, 1, 2, 2}, NEWEST_REVISIONS};
    for (size_t i = 0; i < SQUALL_COUNT(layouts); i++) {
        write_project(layouts[i]);
        plant_shortened(target);
    }
    data_folder = project_path("");
    desc = (squall_import_desc){scratch_path("project"), scratch_path("out"), 0.5, 1252, .force = true};
}

static void require_no_mending(void *user, squall_log_level level, const char *line)
{
    (void)user, (void)level;
    fuzz_require(!strstr(line, "mending by hand"), "what is imported loads", line);
}

void run_import_of(const fuzz_target *target, squall_bytes input)
{
    unsigned sum = 0;
    file.size = 0;
    for (size_t at = 0; at < input.size && file.size + UINT16_MAX < sizeof file.bytes;) {
        const unsigned char *next = input.data + at;
        bool is_run = at + RUN_BYTES <= input.size && memcmp(next, zeros_mark, MARK_BYTES) == 0;
        size_t length = is_run ? (size_t)(next[MARK_BYTES] | next[MARK_BYTES + 1] << 8) : 1;
        memset(file.bytes + file.size, is_run ? 0 : *next, length);
        file.size += length;
        sum += *next;
        at += is_run ? RUN_BYTES : 1;
    }
    assert_int_equal(squall_disk_write(data_folder, target->file, file.bytes, file.size, NULL), SQUALL_OK);
    squall_host host = squall_host_default();
    host.log = require_no_mending;
    squall_import_summary summary;
    squall_job job;
    squall_job_init(&job, &host, &desc, &summary);
    /* Writing the files and reading them back is the slow part, so only some inputs go on to it. */
    if (squall_rc_convert(&job, data_folder, NULL) == SQUALL_OK && sum % 8 == 0)
        squall_job_commit(&job, NULL);
    squall_job_free(&job);
}
