/* Manifests: up to two are merged, validated and written. */
#include "manifest/manifest.h"
#include "fuzz.h"

void fuzz_target(arena *memory, byte_span input)
{
    diagnostic_sink sink = diagnostic_printer("fuzz");
    manifest *merged = manifest_create(memory, &sink);
    byte_span text;

    manifest_check_inputs(merged, (input_check)(input.size % (INPUT_CHECK_NO_REPEATS + 1)));
    if (manifest_merge_file(merged, "0.manifest") != CLR_OK ||
        (file_exists("1.manifest") && manifest_merge_file(merged, "1.manifest") != CLR_OK) ||
        manifest_validate(merged) != CLR_OK) {
        return;
    }
    manifest_write(merged, MANIFEST_CANONICAL, &text);
    if (manifest_write(merged, MANIFEST_INDENTED, &text) == CLR_OK) {
        fuzz_require(manifest_merge_bytes(manifest_create(memory, &sink), text, "output") == CLR_OK,
                     "a written manifest reads back");
    }
}
