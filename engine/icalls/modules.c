/* System.Reflection.NativeModule and System.Reflection.Metadata. */
#include "corlib_icalls.h"
#include "icalls/handles.h"
#include "loader/image.h"
#include "types/resolve.h"

intptr_t internalCall_System_Reflection_NativeModule_At_taking_Int32(clr_thread *thread,
                                                                     int32_t index)
{
    const type_system *types = &thread->domain->types;

    domain_lock(thread->domain);

    const cli_module *module =
        (size_t)index < types->modules.count ? types->modules.items[index] : NULL;
    domain_unlock(thread->domain);
    return (intptr_t)module;
}

intptr_t internalCall_System_Reflection_NativeModule_Entry(clr_thread *thread)
{
    return (intptr_t)thread->domain->entry_module;
}

intptr_t internalCall_System_Reflection_NativeModule_AssemblyOf_taking_IntPtr(clr_thread *thread,
                                                                              intptr_t module)
{
    (void)thread;
    return (intptr_t)module_at(module)->assembly;
}

clr_string *internalCall_System_Reflection_NativeModule_Path_taking_IntPtr(clr_thread *thread,
                                                                           intptr_t module)
{
    return string_from_text(thread, module_at(module)->file->path);
}

int32_t internalCall_System_Reflection_NativeModule_EntryToken_taking_IntPtr(clr_thread *thread,
                                                                             intptr_t module)
{
    const cli_header *header = &module_at(module)->file->cli;
    const bool is_managed = (header->flags & CLI_NATIVE_ENTRY_POINT) == 0 &&
                            token_table(header->entry_point) == TABLE_METHOD_DEF;

    (void)thread;
    return is_managed ? (int32_t)header->entry_point : 0;
}

intptr_t internalCall_System_Reflection_NativeModule_Find_taking_IntPtr_and_String(
    clr_thread *thread, intptr_t requester, clr_string *name)
{
    const char *text = string_to_utf8(thread, name, NULL);
    cli_module *found = NULL;
    clr_error error;

    if (text != NULL) {
        domain_lock(thread->domain);
        unlock_or_throw(thread,
                        type_system_find_assembly(&thread->domain->types, module_at(requester),
                                                  text, &found, &error),
                        &error);
    }
    return (intptr_t)found;
}

intptr_t internalCall_System_Reflection_NativeModule_LoadFile_taking_String(clr_thread *thread,
                                                                            clr_string *path)
{
    const char *text = string_to_utf8(thread, path, NULL);
    cli_module *loaded = NULL;
    clr_error error;

    if (text != NULL) {
        domain_lock(thread->domain);
        unlock_or_throw(thread, loader_load_file(thread->domain, text, &loaded, &error), &error);
    }
    return (intptr_t)loaded;
}

intptr_t internalCall_System_Reflection_NativeModule_LoadBytes_taking_Byte_array(clr_thread *thread,
                                                                                 clr_array *content)
{
    const byte_span bytes = span_of(array_elements(content), (size_t)content->length);
    cli_module *loaded = NULL;
    clr_error error;

    domain_lock(thread->domain);
    unlock_or_throw(thread, loader_load_bytes(thread->domain, "<memory>", bytes, &loaded, &error),
                    &error);
    return (intptr_t)loaded;
}

intptr_t internalCall_System_Reflection_NativeModule_FindType_taking_IntPtr_and_String_and_String(
    clr_thread *thread, intptr_t module, clr_string *space, clr_string *name)
{
    const char *space_text = string_to_utf8(thread, space, NULL);
    const char *text = space_text != NULL ? string_to_utf8(thread, name, NULL) : NULL;
    cli_type *found = NULL;
    clr_error error;

    if (text == NULL) {
        return 0;
    }
    domain_lock(thread->domain);

    const clr_status status =
        type_find(module_at(module), (type_name){space_text, text}, &found, &error);
    unlock_or_throw(thread, status == CLR_UNRESOLVED ? CLR_OK : status, &error);
    return status == CLR_OK ? (intptr_t)found : 0;
}

clr_array *internalCall_System_Reflection_NativeModule_Resource_taking_IntPtr_and_Int32(
    clr_thread *thread, intptr_t module, int32_t token)
{
    byte_span content = {0};
    clr_error error;

    if (module_resource(module_at(module)->file, (md_token)token, &content, &error) != CLR_OK) {
        throw_message(thread, FAULT_BAD_IMAGE, "%s", error.message);
        return NULL;
    }

    clr_array *copy = array_new_of(thread, type_simple(&thread->domain->types, ELEMENT_U1),
                                   (intptr_t)content.size);
    if (copy != NULL && content.size != 0) {
        memcpy(array_elements(copy), content.bytes, content.size);
    }
    return copy;
}

static table_id table_of(System_Reflection_Column column)
{
    return (table_id)(column >> 8);
}

static column_id column_of(System_Reflection_Column column)
{
    return (column_id)(table_first_column(table_of(column)) + (uint8_t)column);
}

int32_t
internalCall_System_Reflection_Metadata_Cell_taking_IntPtr_and_System_Reflection_Column_and_Int32(
    clr_thread *thread, intptr_t module, System_Reflection_Column column, int32_t row)
{
    const metadata *md = module_at(module)->md;
    const column_id id = column_of(column);
    const bool refers =
        column_schemas[id].kind == KIND_ROW || column_schemas[id].kind == KIND_CODED;

    (void)thread;
    return (int32_t)(refers ? md_reference(md, id, (uint32_t)row)
                            : md_value(md, id, (uint32_t)row));
}

clr_string *
internalCall_System_Reflection_Metadata_Text_taking_IntPtr_and_System_Reflection_Column_and_Int32(
    clr_thread *thread, intptr_t module, System_Reflection_Column column, int32_t row)
{
    return string_from_text(thread,
                            md_string(module_at(module)->md, column_of(column), (uint32_t)row));
}

uint8_t *
internalCall_System_Reflection_Metadata_Blob_taking_IntPtr_and_System_Reflection_Column_and_Int32_and_Int32_ref(
    clr_thread *thread, intptr_t module, System_Reflection_Column column, int32_t row,
    int32_t *size)
{
    const metadata *md = module_at(module)->md;
    const column_id id = column_of(column);
    const uint8_t *guid =
        column_schemas[id].kind == KIND_GUID ? md_guid(md, id, (uint32_t)row) : NULL;
    const byte_span blob = column_schemas[id].kind == KIND_BLOB
                               ? md_blob(md, id, (uint32_t)row)
                               : span_of(guid, guid != NULL ? GUID_SIZE : 0);

    (void)thread;
    *size = (int32_t)blob.size;
    return (uint8_t *)blob.bytes;
}

int32_t internalCall_System_Reflection_Metadata_RowCount_taking_IntPtr_and_System_Reflection_Column(
    clr_thread *thread, intptr_t module, System_Reflection_Column column)
{
    (void)thread;
    return (int32_t)md_row_count(module_at(module)->md, table_of(column));
}

int32_t
internalCall_System_Reflection_Metadata_NextMatch_taking_IntPtr_and_System_Reflection_Column_and_Int32_and_Int32(
    clr_thread *thread, intptr_t module, System_Reflection_Column column, int32_t target,
    int32_t previous)
{
    (void)thread;
    if (token_row((md_token)target) == 0) {
        return 0;
    }

    row_search search = md_search(module_at(module)->md, column_of(column), (md_token)target);
    search.next_row = MAX_OF(search.next_row, token_row((md_token)previous) + 1);
    return (int32_t)md_search_next(&search);
}

int32_t
internalCall_System_Reflection_Metadata_ListAt_taking_IntPtr_and_System_Reflection_Column_and_Int32_and_Int32(
    clr_thread *thread, intptr_t module, System_Reflection_Column list, int32_t owner,
    int32_t index)
{
    const metadata *md = module_at(module)->md;
    const row_list rows = md_list(md, column_of(list), (uint32_t)owner);

    (void)thread;
    return (uint32_t)index < rows.count ? (int32_t)md_list_at(md, rows, (uint32_t)index) : 0;
}

uint8_t
internalCall_System_Reflection_Metadata_HasAttribute_taking_IntPtr_and_Int32_and_String_and_String(
    clr_thread *thread, intptr_t module, int32_t owner, clr_string *space, clr_string *name)
{
    const char *space_text = string_to_utf8(thread, space, NULL);
    const char *text = space_text != NULL ? string_to_utf8(thread, name, NULL) : NULL;

    return text != NULL &&
           md_find_attribute(module_at(module)->md, (md_token)owner, space_text, text) != 0;
}

intptr_t
internalCall_System_Reflection_Metadata_ResolveType_taking_IntPtr_and_Int32_and_IntPtr_and_IntPtr(
    clr_thread *thread, intptr_t module, int32_t token, intptr_t type, intptr_t method)
{
    generic_context context = {0};
    cli_type *found = NULL;
    clr_error error;

    if (type != 0) {
        context = method != 0 ? method_context(method_at(method)) : type_context(type_at(type));
    }
    domain_lock(thread->domain);
    unlock_or_throw(
        thread, resolve_type(module_at(module), (md_token)token, &context, &found, &error), &error);
    return (intptr_t)found;
}

intptr_t internalCall_System_Reflection_Metadata_ResolveMethod_taking_IntPtr_and_Int32(
    clr_thread *thread, intptr_t module, int32_t token)
{
    cli_method *found = NULL;
    clr_error error;

    domain_lock(thread->domain);
    unlock_or_throw(
        thread, resolve_method(module_at(module), (md_token)token, NULL, &found, &error), &error);
    return (intptr_t)found;
}

intptr_t internalCall_System_Reflection_Metadata_ResolveField_taking_IntPtr_and_Int32(
    clr_thread *thread, intptr_t module, int32_t token)
{
    cli_field *found = NULL;
    clr_error error;

    domain_lock(thread->domain);
    unlock_or_throw(thread, resolve_field(module_at(module), (md_token)token, NULL, &found, &error),
                    &error);
    return (intptr_t)found;
}
