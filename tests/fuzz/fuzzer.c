/* libFuzzer's way in. SQUALL_FUZZ_TARGET names the target; without it, their names are listed. */
#include "fuzz/targets.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerInitialize(const int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static const fuzz_target *chosen;

int LLVMFuzzerInitialize(const int *count, char ***arguments)
{
    (void)count, (void)arguments;
    const char *name = getenv("SQUALL_FUZZ_TARGET");
    for (const fuzz_target *target = fuzz_targets; target->name; target++) {
        if (!name)
            puts(target->name);
        else if (strcmp(name, target->name) == 0)
            chosen = target;
    }
    if (!name)
        exit(EXIT_SUCCESS);
    fuzz_require(chosen, "there is such a target", name);
    chosen->prepare(chosen);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    fuzz_run(chosen, bytes, size);
    return 0;
}
