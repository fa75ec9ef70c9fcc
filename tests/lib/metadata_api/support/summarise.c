/* metadata_summarise FOLDER... < paths: prints each file's summary. FOLDERs hold references. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "summary.h"

enum {
    PATH_SIZE = 4096
};

static void print_summary(const char *path, const char *const *folders, size_t folder_count)
{
    clr_metadata *md = NULL;
    clr_resolver *resolver = NULL;
    summary result = {.failure_count = 1};

    if (clr_metadata_open(path, &md, &result.error) == CLR_OK &&
        clr_resolver_create(folders, folder_count, &resolver, &result.error) == CLR_OK) {
        summarise(md, resolver, &result);
    }
    printf("%s", path);
    if (md == NULL) {
        printf(" refused");
    } else if (result.failure_count != 0) {
        printf(" failed: %s", result.error.message);
    }
    for (int part = 0; result.failure_count == 0 && part < PART_COUNT; part++) {
        printf(" %016" PRIx64, result.hashes[part]);
    }
    printf("\n");
    clr_resolver_destroy(resolver);
    clr_metadata_close(md);
}

int main(int argc, char **argv)
{
    char path[PATH_SIZE];

    while (fgets(path, sizeof path, stdin) != NULL) {
        path[strcspn(path, "\n")] = '\0';
        print_summary(path, (const char *const *)argv + 1, (size_t)argc - 1);
    }
    return 0;
}
