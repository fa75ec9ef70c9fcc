/* list_methods ASSEMBLY TYPE: prints the methods of a type, such as System.Math. */
#include <clrkit/metadata.h>
#include <stdio.h>

static void print_methods(const clr_metadata *md, clr_token type)
{
    clr_enumerator methods = clr_metadata_children(md, type, CLR_TABLE_METHOD_DEF);
    clr_token method = 0;
    char text[1024];

    while ((method = clr_enumerator_next(&methods)) != 0) {
        clr_metadata_describe(md, method, text, sizeof text);
        puts(text);
    }
}

int main(int argc, char **argv)
{
    clr_metadata *md = NULL;
    clr_error error;

    if (argc != 3) {
        fputs("usage: list_methods ASSEMBLY TYPE\n", stderr);
        return 2;
    }
    if (clr_metadata_open(argv[1], &md, &error) != CLR_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }

    const clr_token type = clr_metadata_find_type(md, 0, argv[2]);
    if (type == 0) {
        fprintf(stderr, "%s: there is no type %s\n", argv[1], argv[2]);
    }
    print_methods(md, type);
    clr_metadata_close(md);
    return type == 0;
}
