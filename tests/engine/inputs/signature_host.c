/* Usage: host jit|interpreter|image PROGRAM
 * Runs what random_signatures wrote, with its internal calls. */
#include <clrkit/clrkit.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

extern const clr_icall_table calls_icalls;
extern const clr_native_image calls_image __attribute__((weak));

int main(int argc, char **argv)
{
    clr_domain *domain = NULL;
    clr_thread *thread = NULL;
    clr_assembly *assembly = NULL;
    clr_error error = {.message = "usage: host jit|interpreter|image PROGRAM"};
    int32_t status = 1;

    if (argc != 3 ||
        clr_domain_create(strcmp(argv[1], "jit") == 0 ? 0 : CLR_DOMAIN_INTERPRET, NULL, &domain,
                          &error) != CLR_OK ||
        clr_domain_add_internal_calls(domain, &calls_icalls, &error) != CLR_OK ||
        (strcmp(argv[1], "image") == 0 &&
         clr_domain_add_native_image(domain, &calls_image, &error) != CLR_OK) ||
        clr_enter(domain, &thread, &error) != CLR_OK ||
        clr_load_file(thread, argv[2], &assembly, &error) != CLR_OK ||
        clr_run(thread, assembly, NULL, 0, &status, &error) != CLR_OK) {
        fprintf(stderr, "%s\n", error.message);
    }
    return status;
}
