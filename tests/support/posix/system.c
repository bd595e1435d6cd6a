#include "support/check.h"

#include <stdlib.h>

const char *make_german_locale(void)
{
    assert_int_equal(setenv("LOCPATH", scratch_path("locales/"), true), 0);
    /* NOLINTNEXTLINE(cert-env33-c): the command is a constant. */
    assert_int_equal(system("localedef -i de_DE -f ISO-8859-1 \"$LOCPATH/de_DE\""), 0);
    return "de_DE";
}

void use_state_folder(const char *folder)
{
    assert_int_equal(setenv("XDG_STATE_HOME", folder, true), 0);
}
