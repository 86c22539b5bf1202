#include "load/load.h"

#include "store/expectations.h"
#include "store/store.h"

bool load_expectations(const char *named, const struct run *old_run, const struct run *new_run,
                       const char *store, struct expectations *expectations, GError **error)
{
    *expectations = (struct expectations){0};
    const struct atom *driver = (old_run->driver->length ? old_run : new_run)->driver;
    if (named || driver->length == 0) {
        return !named || expectations_load(expectations, named, error);
    }
    g_autofree char *path = store_expectations_path(store, driver->text);
    return !g_file_test(path, G_FILE_TEST_EXISTS) || expectations_load(expectations, path, error);
}
