/* The x64 machine code that Microsoft keeps in static libraries, as bytes beside their assembly.
 * The comments write <crt>name as crt_name, and an import as kernel32_Name. A routine that calls
 * others names the part that describes its prologue to Windows. */
#include "crt/parts.h"

/* Ends the process with FAST_FAIL_STACK_COOKIE_CHECK_FAILURE unless rcx is the cookie. */
static const char check_cookie[] = "\x48\x3B\x0D\x00\x00\x00\x00" /* cmp rcx, [__security_cookie] */
                                   "\x75\x01"                     /* jne fail */
                                   "\xC3"                         /* ret */
                                   "\xB9\x02\x00\x00\x00"         /* fail: mov ecx, 2 */
                                   "\xCD\x29";                    /* int 0x29 */

/* Ends the process with FAST_FAIL_RANGE_CHECK_FAILURE. */
static const char fail_range_check[] = "\xB9\x08\x00\x00\x00" /* mov ecx, 8 */
                                       "\xCD\x29";            /* int 0x29 */

/* A local static's guard is 0 at first, -1 while a thread constructs it, and then INT_MIN. Compiled
 * code calls this while the guard exceeds _Init_thread_epoch, which stays INT_MIN, and constructs
 * the object if the guard is -1 afterwards. So another thread's -1 is waited out. */
static const char claim_static[] = "\x53"                     /* push rbx */
                                   "\x48\x83\xEC\x20"         /* sub rsp, 32 */
                                   "\x48\x89\xCB"             /* mov rbx, rcx */
                                   "\x31\xC0"                 /* again: xor eax, eax */
                                   "\x83\xCA\xFF"             /* or edx, -1 */
                                   "\xF0\x0F\xB1\x13"         /* lock cmpxchg [rbx], edx */
                                   "\x83\xF8\xFF"             /* cmp eax, -1 */
                                   "\x75\x0D"                 /* jne done */
                                   "\xB9\x01\x00\x00\x00"     /* mov ecx, 1 */
                                   "\xFF\x15\x00\x00\x00\x00" /* call [kernel32_Sleep] */
                                   "\xEB\xE5"                 /* jmp again */
                                   "\x48\x83\xC4\x20"         /* done: add rsp, 32 */
                                   "\x5B"                     /* pop rbx */
                                   "\xC3";                    /* ret */

/* The object has been constructed. */
static const char publish_static[] =
    "\xC7\x01\x00\x00\x00\x80" /* mov dword ptr [rcx], 0x80000000 */
    "\xC3";                    /* ret */

/* The constructor threw, so the next caller tries again. */
static const char release_static[] = "\xC7\x01\x00\x00\x00\x00" /* mov dword ptr [rcx], 0 */
                                     "\xC3";                    /* ret */

/* Calls each constructor of a thread-local variable, once for each thread. */
static const char construct_thread_locals[] =
    "\x53"                                 /* push rbx */
    "\x48\x83\xEC\x20"                     /* sub rsp, 32 */
    "\x8B\x05\x00\x00\x00\x00"             /* mov eax, [_tls_index] */
    "\x65\x48\x8B\x14\x25\x58\x00\x00\x00" /* mov rdx, gs:[0x58] */
    "\x48\x8B\x04\xC2"                     /* mov rax, [rdx + 8*rax] */
    "\x48\x8D\x80\x00\x00\x00\x00"         /* lea rax, [rax + __tls_guard] */
    "\x80\x38\x00"                         /* cmp byte ptr [rax], 0 */
    "\x75\x26"                             /* jne done */
    "\xC6\x00\x01"                         /* mov byte ptr [rax], 1 */
    "\x48\x8D\x1D\x00\x00\x00\x00"         /* lea rbx, [crt_first_constructor] */
    "\x48\x8D\x05\x00\x00\x00\x00"         /* next: lea rax, [crt_last_constructor] */
    "\x48\x39\xC3"                         /* cmp rbx, rax */
    "\x73\x10"                             /* jae done */
    "\x48\x8B\x03"                         /* mov rax, [rbx] */
    "\x48\x83\xC3\x08"                     /* add rbx, 8 */
    "\x48\x85\xC0"                         /* test rax, rax */
    "\x74\xE8"                             /* je next */
    "\xFF\xD0"                             /* call rax */
    "\xEB\xE4"                             /* jmp next */
    "\x48\x83\xC4\x20"                     /* done: add rsp, 32 */
    "\x5B"                                 /* pop rbx */
    "\xC3";                                /* ret */

/* A TLS callback, which acts on DLL_THREAD_ATTACH. */
static const char on_thread_start[] = "\x83\xFA\x02"             /* cmp edx, 2 */
                                      "\x0F\x84\x00\x00\x00\x00" /* je __dyn_tls_on_demand_init */
                                      "\xC3";                    /* ret */

/* Puts the function in rcx at the head of the thread's list, whose nodes are {next, function}. Ends
 * the process with FAST_FAIL_FATAL_APP_EXIT if there is no memory. */
static const char add_thread_destructor[] =
    "\x53"                                 /* push rbx */
    "\x48\x83\xEC\x20"                     /* sub rsp, 32 */
    "\x48\x89\xCB"                         /* mov rbx, rcx */
    "\x31\xC9"                             /* xor ecx, ecx */
    "\xBA\x10\x00\x00\x00"                 /* mov edx, 16 */
    "\xFF\x15\x00\x00\x00\x00"             /* call [kernel32_LocalAlloc] */
    "\x48\x85\xC0"                         /* test rax, rax */
    "\x75\x07"                             /* jne add */
    "\xB9\x07\x00\x00\x00"                 /* mov ecx, 7 */
    "\xCD\x29"                             /* int 0x29 */
    "\x48\x89\xC1"                         /* add: mov rcx, rax */
    "\x48\x89\x59\x08"                     /* mov [rcx + 8], rbx */
    "\x8B\x05\x00\x00\x00\x00"             /* mov eax, [_tls_index] */
    "\x65\x48\x8B\x14\x25\x58\x00\x00\x00" /* mov rdx, gs:[0x58] */
    "\x48\x8B\x04\xC2"                     /* mov rax, [rdx + 8*rax] */
    "\x48\x8D\x98\x00\x00\x00\x00"         /* lea rbx, [rax + crt_destructors] */
    "\x48\x8B\x03"                         /* mov rax, [rbx] */
    "\x48\x89\x01"                         /* mov [rcx], rax */
    "\x48\x89\x0B"                         /* mov [rbx], rcx */
    "\x31\xC0"                             /* xor eax, eax */
    "\x48\x83\xC4\x20"                     /* add rsp, 32 */
    "\x5B"                                 /* pop rbx */
    "\xC3";                                /* ret */

/* A TLS callback, which empties that list on DLL_THREAD_DETACH and DLL_PROCESS_DETACH. */
static const char on_thread_end[] =
    "\x53"                                 /* push rbx */
    "\x48\x83\xEC\x20"                     /* sub rsp, 32 */
    "\x85\xD2"                             /* test edx, edx */
    "\x74\x05"                             /* je next */
    "\x83\xFA\x03"                         /* cmp edx, 3 */
    "\x75\x36"                             /* jne done */
    "\x8B\x05\x00\x00\x00\x00"             /* next: mov eax, [_tls_index] */
    "\x65\x48\x8B\x14\x25\x58\x00\x00\x00" /* mov rdx, gs:[0x58] */
    "\x48\x8B\x04\xC2"                     /* mov rax, [rdx + 8*rax] */
    "\x48\x8D\x80\x00\x00\x00\x00"         /* lea rax, [rax + crt_destructors] */
    "\x48\x8B\x08"                         /* mov rcx, [rax] */
    "\x48\x85\xC9"                         /* test rcx, rcx */
    "\x74\x14"                             /* je done */
    "\x48\x8B\x11"                         /* mov rdx, [rcx] */
    "\x48\x89\x10"                         /* mov [rax], rdx */
    "\x48\x8B\x59\x08"                     /* mov rbx, [rcx + 8] */
    "\xFF\x15\x00\x00\x00\x00"             /* call [kernel32_LocalFree] */
    "\xFF\xD3"                             /* call rbx */
    "\xEB\xCA"                             /* jmp next */
    "\x48\x83\xC4\x20"                     /* done: add rsp, 32 */
    "\x5B"                                 /* pop rbx */
    "\xC3";                                /* ret */

/* operator new without managed code. Ends the process with FAST_FAIL_FATAL_APP_EXIT if there is no
 * memory. */
static const char allocate[] = "\x53"                     /* push rbx */
                               "\x48\x83\xEC\x20"         /* sub rsp, 32 */
                               "\x48\x89\xCA"             /* mov rdx, rcx */
                               "\x31\xC9"                 /* xor ecx, ecx */
                               "\xFF\x15\x00\x00\x00\x00" /* call [kernel32_LocalAlloc] */
                               "\x48\x85\xC0"             /* test rax, rax */
                               "\x75\x07"                 /* jne done */
                               "\xB9\x07\x00\x00\x00"     /* mov ecx, 7 */
                               "\xCD\x29"                 /* int 0x29 */
                               "\x48\x83\xC4\x20"         /* done: add rsp, 32 */
                               "\x5B"                     /* pop rbx */
                               "\xC3";                    /* ret */

/* operator delete without managed code. */
static const char release[] = "\xFF\x25\x00\x00\x00\x00"; /* jmp [kernel32_LocalFree] */

/* type_info's deleting destructor. Compilers make every type_info static, so none is freed. */
static const char keep_type_info[] = "\x48\x89\xC8" /* mov rax, rcx */
                                     "\xC3";        /* ret */

/* Binds the delayed import whose slot is in rax and whose descriptor is in r11, and jumps to it
 * with the caller's arguments. */
static const char enter_delayed[] = "\x48\x81\xEC\xA8\x00\x00\x00"     /* sub rsp, 168 */
                                    "\x48\x89\x8C\x24\x80\x00\x00\x00" /* mov [rsp + 128], rcx */
                                    "\x48\x89\x94\x24\x88\x00\x00\x00" /* mov [rsp + 136], rdx */
                                    "\x4C\x89\x84\x24\x90\x00\x00\x00" /* mov [rsp + 144], r8 */
                                    "\x4C\x89\x8C\x24\x98\x00\x00\x00" /* mov [rsp + 152], r9 */
                                    "\x0F\x29\x44\x24\x20"             /* movaps [rsp + 32], xmm0 */
                                    "\x0F\x29\x4C\x24\x30"             /* movaps [rsp + 48], xmm1 */
                                    "\x0F\x29\x54\x24\x40"             /* movaps [rsp + 64], xmm2 */
                                    "\x0F\x29\x5C\x24\x50"             /* movaps [rsp + 80], xmm3 */
                                    "\x0F\x29\x64\x24\x60"             /* movaps [rsp + 96], xmm4 */
                                    "\x0F\x29\x6C\x24\x70" /* movaps [rsp + 112], xmm5 */
                                    "\x4C\x89\xD9"         /* mov rcx, r11 */
                                    "\x48\x89\xC2"         /* mov rdx, rax */
                                    "\xE8\x00\x00\x00\x00" /* call __delayLoadHelper2 */
                                    "\x48\x8B\x8C\x24\x80\x00\x00\x00" /* mov rcx, [rsp + 128] */
                                    "\x48\x8B\x94\x24\x88\x00\x00\x00" /* mov rdx, [rsp + 136] */
                                    "\x4C\x8B\x84\x24\x90\x00\x00\x00" /* mov r8, [rsp + 144] */
                                    "\x4C\x8B\x8C\x24\x98\x00\x00\x00" /* mov r9, [rsp + 152] */
                                    "\x0F\x28\x44\x24\x20"             /* movaps xmm0, [rsp + 32] */
                                    "\x0F\x28\x4C\x24\x30"             /* movaps xmm1, [rsp + 48] */
                                    "\x0F\x28\x54\x24\x40"             /* movaps xmm2, [rsp + 64] */
                                    "\x0F\x28\x5C\x24\x50"             /* movaps xmm3, [rsp + 80] */
                                    "\x0F\x28\x64\x24\x60"             /* movaps xmm4, [rsp + 96] */
                                    "\x0F\x28\x6C\x24\x70"         /* movaps xmm5, [rsp + 112] */
                                    "\x48\x81\xC4\xA8\x00\x00\x00" /* add rsp, 168 */
                                    "\xFF\xE0";                    /* jmp rax */

/* Takes a descriptor and a slot, and fills the slot. The descriptor has the addresses of the DLL's
 * name at 4, its handle at 8, its slots at 12 and their names at 16. A failure raises the exception
 * that Microsoft documents for a missing module or procedure. */
static const char bind_delayed[] =
    "\x53"                         /* push rbx */
    "\x48\x83\xEC\x20"             /* sub rsp, 32 */
    "\x48\x89\xCB"                 /* mov rbx, rcx */
    "\x48\x89\x54\x24\x38"         /* mov [rsp + 56], rdx */
    "\x48\x8D\x15\x00\x00\x00\x00" /* lea rdx, [crt_image_base] */
    "\x48\x89\x54\x24\x30"         /* mov [rsp + 48], rdx */
    "\x8B\x4B\x08"                 /* mov ecx, [rbx + 8] */
    "\x48\x8B\x04\x0A"             /* mov rax, [rdx + rcx] */
    "\x48\x85\xC0"                 /* test rax, rax */
    "\x75\x21"                     /* jne loaded */
    "\x8B\x4B\x04"                 /* mov ecx, [rbx + 4] */
    "\x48\x01\xD1"                 /* add rcx, rdx */
    "\xFF\x15\x00\x00\x00\x00"     /* call [kernel32_LoadLibraryA] */
    "\xB9\x7E\x00\x6D\xC0"         /* mov ecx, 0xC06D007E */
    "\x48\x85\xC0"                 /* test rax, rax */
    "\x74\x50"                     /* je fail */
    "\x8B\x4B\x08"                 /* mov ecx, [rbx + 8] */
    "\x48\x03\x4C\x24\x30"         /* add rcx, [rsp + 48] */
    "\x48\x89\x01"                 /* mov [rcx], rax */
    "\x48\x89\xC1"                 /* loaded: mov rcx, rax */
    "\x4C\x8B\x44\x24\x38"         /* mov r8, [rsp + 56] */
    "\x8B\x43\x0C"                 /* mov eax, [rbx + 12] */
    "\x49\x29\xC0"                 /* sub r8, rax */
    "\x8B\x43\x10"                 /* mov eax, [rbx + 16] */
    "\x4D\x8B\x04\x00"             /* mov r8, [r8 + rax] */
    "\x41\x0F\xB7\xD0"             /* movzx edx, r8w */
    "\x4D\x85\xC0"                 /* test r8, r8 */
    "\x78\x09"                     /* js find */
    "\x49\x8D\x50\x02"             /* lea rdx, [r8 + 2] */
    "\x48\x03\x54\x24\x30"         /* add rdx, [rsp + 48] */
    "\xFF\x15\x00\x00\x00\x00"     /* find: call [kernel32_GetProcAddress] */
    "\xB9\x7F\x00\x6D\xC0"         /* mov ecx, 0xC06D007F */
    "\x48\x85\xC0"                 /* test rax, rax */
    "\x74\x0E"                     /* je fail */
    "\x48\x8B\x54\x24\x38"         /* mov rdx, [rsp + 56] */
    "\x48\x89\x02"                 /* mov [rdx], rax */
    "\x48\x83\xC4\x20"             /* add rsp, 32 */
    "\x5B"                         /* pop rbx */
    "\xC3"                         /* ret */
    "\xBA\x01\x00\x00\x00"         /* fail: mov edx, 1 */
    "\x45\x31\xC0"                 /* xor r8d, r8d */
    "\x45\x31\xC9"                 /* xor r9d, r9d */
    "\xFF\x15\x00\x00\x00\x00"     /* call [kernel32_RaiseException] */
    "\xCC";                        /* int3 */

const runtime_part x64_routines[] = {
    {.name = "__security_check_cookie",
     ROUTINE(check_cookie),
     .references = {{3, FIX_RELATIVE, "__security_cookie"}}},
    {.name = "__report_rangecheckfailure", ROUTINE(fail_range_check)},
    {.name = "_Init_thread_header",
     ROUTINE(claim_static),
     .frame = "<crt>frame",
     .references = {{29, FIX_RELATIVE, "<kernel32>Sleep"}}},
    {.name = "_Init_thread_footer", ROUTINE(publish_static)},
    {.name = "_Init_thread_abort", ROUTINE(release_static)},
    {.name = "__dyn_tls_on_demand_init",
     ROUTINE(construct_thread_locals),
     .frame = "<crt>frame",
     .references = {{7, FIX_RELATIVE, "_tls_index"},
                    {27, FIX_SECTION_OFFSET, "__tls_guard"},
                    {42, FIX_RELATIVE, "<crt>first_constructor"},
                    {49, FIX_RELATIVE, "<crt>last_constructor"}}},
    {.name = "<crt>on_thread_start",
     ROUTINE(on_thread_start),
     .references = {{5, FIX_RELATIVE, "__dyn_tls_on_demand_init"}}},
    {.name = "__dyn_tls_init",
     ROUTINE(on_thread_start),
     .references = {{5, FIX_RELATIVE, "__dyn_tls_on_demand_init"}}},
    {.name = "__tlregdtor",
     ROUTINE(add_thread_destructor),
     .frame = "<crt>frame",
     .companion = "<crt>thread_end_callback",
     .references = {{17, FIX_RELATIVE, "<kernel32>LocalAlloc"},
                    {42, FIX_RELATIVE, "_tls_index"},
                    {62, FIX_SECTION_OFFSET, "<crt>destructors"}}},
    {.name = "<crt>on_thread_end",
     ROUTINE(on_thread_end),
     .frame = "<crt>frame",
     .references = {{16, FIX_RELATIVE, "_tls_index"},
                    {36, FIX_SECTION_OFFSET, "<crt>destructors"},
                    {60, FIX_RELATIVE, "<kernel32>LocalFree"}}},
    {.name = "<crt>allocate",
     ROUTINE(allocate),
     .frame = "<crt>frame",
     .references = {{12, FIX_RELATIVE, "<kernel32>LocalAlloc"}}},
    {.name = "<crt>release",
     ROUTINE(release),
     .references = {{2, FIX_RELATIVE, "<kernel32>LocalFree"}}},
    {.name = "<crt>keep_type_info", ROUTINE(keep_type_info)},
    {.name = "<crt>enter_delayed",
     ROUTINE(enter_delayed),
     .references = {{76, FIX_RELATIVE, "__delayLoadHelper2"}},
     .frame = "<crt>large_frame"},
    {.name = "__delayLoadHelper2",
     ROUTINE(bind_delayed),
     .references = {{16, FIX_RELATIVE, "<crt>image_base"},
                    {45, FIX_RELATIVE, "<kernel32>LoadLibraryA"},
                    {111, FIX_RELATIVE, "<kernel32>GetProcAddress"},
                    {152, FIX_RELATIVE, "<kernel32>RaiseException"}},
     .frame = "<crt>frame"},
};

const size_t x64_routine_count = COUNT_OF(x64_routines);
