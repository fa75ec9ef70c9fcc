/* icallgen_all_symbols ASSEMBLY: prints the symbol that each method would have as an internal call,
 * and after a tab what that reads back as. */
#include <stdio.h>

#include "icallgen/model/demangle.h"
#include "icallgen/model/symbol.h"
#include "metadata/module.h"

static clr_status print_symbol(arena *memory, const metadata *md, md_token method, clr_error *error)
{
    buffer symbol = buffer_create(memory);
    signature decoded;
    demangled_method parts;

    TRY(signature_decode_method(memory, md_signature(md, method), &decoded, error));
    icall_put_symbol(&symbol, md, method, &decoded, SYMBOL_USUAL);
    if (!demangle(memory, buffer_text(&symbol), &parts)) {
        return clr_fail(error, CLR_BAD_INPUT, "%s does not read back", buffer_text(&symbol));
    }
    printf("%s\t%s%s%s\n", buffer_text(&symbol), parts.type, parts.name, parts.parameters);
    return CLR_OK;
}

int main(int argc, char **argv)
{
    arena memory = {0};
    module_file module;
    clr_error error;
    clr_status status = module_open(&memory, argv[argc - 1], &module, &error);

    for (uint32_t row = 1; status == CLR_OK && row <= md_row_count(&module.md, TABLE_METHOD_DEF);
         row++) {
        arena scratch = {0};

        status = print_symbol(&scratch, &module.md, make_token(TABLE_METHOD_DEF, row), &error);
        arena_destroy(&scratch);
    }
    if (status != CLR_OK) {
        fprintf(stderr, "%s\n", error.message);
    }
    arena_destroy(&memory);
    return status != CLR_OK;
}
