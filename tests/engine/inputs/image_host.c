/* Usage: host PROGRAM
 * Runs the program from the image that is linked in, with the interpreter for the rest. */
#include <clrkit/clrkit.h>
#include <stdio.h>

extern const clr_native_image program_image;

static void show(void *context, const char *text)
{
    fprintf(context, "%s\n", text);
}

int main(int argc, char **argv)
{
    clr_domain *domain = NULL;
    clr_thread *thread = NULL;
    clr_assembly *assembly = NULL;
    clr_error error = {.message = "usage: host PROGRAM"};
    int32_t status = 1;

    if (argc == 2 && clr_domain_create(CLR_DOMAIN_INTERPRET, NULL, &domain, &error) == CLR_OK) {
        clr_domain_trace(domain, CLR_TRACE_NGEN, show, stderr);
    }
    if (domain == NULL || clr_domain_add_native_image(domain, &program_image, &error) != CLR_OK ||
        clr_enter(domain, &thread, &error) != CLR_OK ||
        clr_load_file(thread, argv[1], &assembly, &error) != CLR_OK ||
        clr_run(thread, assembly, NULL, 0, &status, &error) != CLR_OK) {
        show(stderr, error.message);
    }
    return status;
}
