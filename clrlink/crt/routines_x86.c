/* The x86 machine code that Microsoft keeps in static libraries, as bytes beside their assembly.
 * routines_x64.c explains the notation, and the routines that both machines have. */
#include "crt/parts.h"

/* Ends the process with FAST_FAIL_STACK_COOKIE_CHECK_FAILURE unless ecx is the cookie. */
static const char check_cookie[] = "\x3B\x0D\x00\x00\x00\x00" /* cmp ecx, [___security_cookie] */
                                   "\x75\x01"                 /* jne fail */
                                   "\xC3"                     /* ret */
                                   "\xB9\x02\x00\x00\x00"     /* fail: mov ecx, 2 */
                                   "\xCD\x29";                /* int 0x29 */

static const char fail_range_check[] = "\xB9\x08\x00\x00\x00" /* mov ecx, 8 */
                                       "\xCD\x29";            /* int 0x29 */

static const char claim_static[] = "\x8B\x4C\x24\x04"         /* again: mov ecx, [esp + 4] */
                                   "\x31\xC0"                 /* xor eax, eax */
                                   "\x83\xCA\xFF"             /* or edx, -1 */
                                   "\xF0\x0F\xB1\x11"         /* lock cmpxchg [ecx], edx */
                                   "\x83\xF8\xFF"             /* cmp eax, -1 */
                                   "\x75\x0A"                 /* jne done */
                                   "\x6A\x01"                 /* push 1 */
                                   "\xFF\x15\x00\x00\x00\x00" /* call dword ptr [kernel32_Sleep] */
                                   "\xEB\xE4"                 /* jmp again */
                                   "\xC3";                    /* done: ret */

static const char publish_static[] =
    "\x8B\x44\x24\x04"         /* mov eax, [esp + 4] */
    "\xC7\x00\x00\x00\x00\x80" /* mov dword ptr [eax], 0x80000000 */
    "\xC3";                    /* ret */

static const char release_static[] = "\x8B\x44\x24\x04"         /* mov eax, [esp + 4] */
                                     "\xC7\x00\x00\x00\x00\x00" /* mov dword ptr [eax], 0 */
                                     "\xC3";                    /* ret */

static const char construct_thread_locals[] =
    "\x53"                         /* push ebx */
    "\xA1\x00\x00\x00\x00"         /* mov eax, [__tls_index] */
    "\x64\x8B\x15\x2C\x00\x00\x00" /* mov edx, fs:[0x2C] */
    "\x8B\x04\x82"                 /* mov eax, [edx + 4*eax] */
    "\x8D\x80\x00\x00\x00\x00"     /* lea eax, [eax + ___tls_guard] */
    "\x80\x38\x00"                 /* cmp byte ptr [eax], 0 */
    "\x75\x20"                     /* jne done */
    "\xC6\x00\x01"                 /* mov byte ptr [eax], 1 */
    "\x8D\x1D\x00\x00\x00\x00"     /* lea ebx, [crt_first_constructor] */
    "\x8D\x05\x00\x00\x00\x00"     /* next: lea eax, [crt_last_constructor] */
    "\x39\xC3"                     /* cmp ebx, eax */
    "\x73\x0D"                     /* jae done */
    "\x8B\x03"                     /* mov eax, [ebx] */
    "\x83\xC3\x04"                 /* add ebx, 4 */
    "\x85\xC0"                     /* test eax, eax */
    "\x74\xED"                     /* je next */
    "\xFF\xD0"                     /* call eax */
    "\xEB\xE9"                     /* jmp next */
    "\x5B"                         /* done: pop ebx */
    "\xC3";                        /* ret */

static const char on_thread_start[] = "\x83\x7C\x24\x08\x02" /* cmp dword ptr [esp + 8], 2 */
                                      "\x75\x05"             /* jne done */
                                      "\xE8\x00\x00\x00\x00" /* call ___dyn_tls_on_demand_init */
                                      "\xC2\x0C\x00";        /* done: ret 12 */

static const char add_thread_destructor[] =
    "\x6A\x08"                     /* push 8 */
    "\xE8\x00\x00\x00\x00"         /* call crt_allocate */
    "\x59"                         /* pop ecx */
    "\x89\xC1"                     /* mov ecx, eax */
    "\x8B\x44\x24\x04"             /* mov eax, [esp + 4] */
    "\x89\x41\x04"                 /* mov [ecx + 4], eax */
    "\xA1\x00\x00\x00\x00"         /* mov eax, [__tls_index] */
    "\x64\x8B\x15\x2C\x00\x00\x00" /* mov edx, fs:[0x2C] */
    "\x8B\x04\x82"                 /* mov eax, [edx + 4*eax] */
    "\x8D\x90\x00\x00\x00\x00"     /* lea edx, [eax + crt_destructors] */
    "\x8B\x02"                     /* mov eax, [edx] */
    "\x89\x01"                     /* mov [ecx], eax */
    "\x89\x0A"                     /* mov [edx], ecx */
    "\x31\xC0"                     /* xor eax, eax */
    "\xC3";                        /* ret */

static const char on_thread_end[] =
    "\x8B\x54\x24\x08"             /* mov edx, [esp + 8] */
    "\x85\xD2"                     /* test edx, edx */
    "\x74\x05"                     /* je next */
    "\x83\xFA\x03"                 /* cmp edx, 3 */
    "\x75\x2E"                     /* jne done */
    "\xA1\x00\x00\x00\x00"         /* next: mov eax, [__tls_index] */
    "\x64\x8B\x15\x2C\x00\x00\x00" /* mov edx, fs:[0x2C] */
    "\x8B\x04\x82"                 /* mov eax, [edx + 4*eax] */
    "\x8D\x80\x00\x00\x00\x00"     /* lea eax, [eax + crt_destructors] */
    "\x8B\x08"                     /* mov ecx, [eax] */
    "\x85\xC9"                     /* test ecx, ecx */
    "\x74\x13"                     /* je done */
    "\x8B\x11"                     /* mov edx, [ecx] */
    "\x89\x10"                     /* mov [eax], edx */
    "\xFF\x71\x04"                 /* push dword ptr [ecx + 4] */
    "\x51"                         /* push ecx */
    "\xFF\x15\x00\x00\x00\x00"     /* call dword ptr [kernel32_LocalFree] */
    "\x58"                         /* pop eax */
    "\xFF\xD0"                     /* call eax */
    "\xEB\xD2"                     /* jmp next */
    "\xC2\x0C\x00";                /* done: ret 12 */

static const char allocate[] = "\xFF\x74\x24\x04"         /* push dword ptr [esp + 4] */
                               "\x6A\x00"                 /* push 0 */
                               "\xFF\x15\x00\x00\x00\x00" /* call dword ptr [kernel32_LocalAlloc] */
                               "\x85\xC0"                 /* test eax, eax */
                               "\x75\x07"                 /* jne done */
                               "\xB9\x07\x00\x00\x00"     /* mov ecx, 7 */
                               "\xCD\x29"                 /* int 0x29 */
                               "\xC3";                    /* done: ret */

/* operator delete without managed code. */
static const char release[] = "\xFF\x74\x24\x04"         /* push dword ptr [esp + 4] */
                              "\xFF\x15\x00\x00\x00\x00" /* call dword ptr [kernel32_LocalFree] */
                              "\xC3";                    /* ret */

static const char keep_type_info[] = "\x89\xC8"      /* mov eax, ecx */
                                     "\xC2\x04\x00"; /* ret 4 */

/* Lowers the caller's esp by eax bytes, touching each page on the way. It changes only eax. */
static const char grow_stack[] = "\x51"                     /* push ecx */
                                 "\x8D\x4C\x24\x08"         /* lea ecx, [esp + 8] */
                                 "\x3D\x00\x10\x00\x00"     /* next: cmp eax, 0x1000 */
                                 "\x72\x0F"                 /* jb done */
                                 "\x81\xE9\x00\x10\x00\x00" /* sub ecx, 0x1000 */
                                 "\x85\x01"                 /* test [ecx], eax */
                                 "\x2D\x00\x10\x00\x00"     /* sub eax, 0x1000 */
                                 "\xEB\xEA"                 /* jmp next */
                                 "\x29\xC1"                 /* done: sub ecx, eax */
                                 "\x85\x01"                 /* test [ecx], eax */
                                 "\x89\xE0"                 /* mov eax, esp */
                                 "\x89\xCC"                 /* mov esp, ecx */
                                 "\x8B\x08"                 /* mov ecx, [eax] */
                                 "\xFF\x70\x04"             /* push dword ptr [eax + 4] */
                                 "\xC3";                    /* ret */

/* The same, by enough more that esp becomes a multiple of 16. */
static const char grow_stack_aligned[] = "\x51"                  /* push ecx */
                                         "\x8D\x4C\x24\x08"      /* lea ecx, [esp + 8] */
                                         "\x29\xC1"              /* sub ecx, eax */
                                         "\x83\xE1\x0F"          /* and ecx, 15 */
                                         "\x01\xC8"              /* add eax, ecx */
                                         "\x59"                  /* pop ecx */
                                         "\xE9\x00\x00\x00\x00"; /* jmp __chkstk */

/* Divides edx:eax by ebx:ecx, and leaves the quotient in the first and the remainder in the second.
 * A divisor of more than 32 bits gives a quotient of at most 32, which is found a bit at a time. */
static const char divide[] = "\x56"                 /* push esi */
                             "\x85\xDB"             /* test ebx, ebx */
                             "\x75\x11"             /* jne wide */
                             "\x89\xC6"             /* mov esi, eax */
                             "\x89\xD0"             /* mov eax, edx */
                             "\x31\xD2"             /* xor edx, edx */
                             "\xF7\xF1"             /* div ecx */
                             "\x96"                 /* xchg eax, esi */
                             "\xF7\xF1"             /* div ecx */
                             "\x89\xD1"             /* mov ecx, edx */
                             "\x89\xF2"             /* mov edx, esi */
                             "\x5E"                 /* pop esi */
                             "\xC3"                 /* ret */
                             "\x57"                 /* wide: push edi */
                             "\x89\xD7"             /* mov edi, edx */
                             "\x31\xF6"             /* xor esi, esi */
                             "\xBA\x20\x00\x00\x00" /* mov edx, 32 */
                             "\x01\xC0"             /* next: add eax, eax */
                             "\x11\xFF"             /* adc edi, edi */
                             "\x11\xF6"             /* adc esi, esi */
                             "\x40"                 /* inc eax */
                             "\x29\xCF"             /* sub edi, ecx */
                             "\x19\xDE"             /* sbb esi, ebx */
                             "\x73\x05"             /* jae fits */
                             "\x01\xCF"             /* add edi, ecx */
                             "\x11\xDE"             /* adc esi, ebx */
                             "\x48"                 /* dec eax */
                             "\x4A"                 /* fits: dec edx */
                             "\x75\xEB"             /* jne next */
                             "\x89\xF9"             /* mov ecx, edi */
                             "\x89\xF3"             /* mov ebx, esi */
                             "\x5F"                 /* pop edi */
                             "\x5E"                 /* pop esi */
                             "\xC3";                /* ret */

/* The same for signed numbers. The stack holds the signs of the remainder and the quotient. */
static const char divide_signed[] = "\x52"                 /* push edx */
                                    "\x53"                 /* push ebx */
                                    "\x31\x14\x24"         /* xor [esp], edx */
                                    "\x85\xD2"             /* test edx, edx */
                                    "\x79\x07"             /* jns divisor */
                                    "\xF7\xDA"             /* neg edx */
                                    "\xF7\xD8"             /* neg eax */
                                    "\x83\xDA\x00"         /* sbb edx, 0 */
                                    "\x85\xDB"             /* divisor: test ebx, ebx */
                                    "\x79\x07"             /* jns both */
                                    "\xF7\xDB"             /* neg ebx */
                                    "\xF7\xD9"             /* neg ecx */
                                    "\x83\xDB\x00"         /* sbb ebx, 0 */
                                    "\xE8\x00\x00\x00\x00" /* both: call crt_divide */
                                    "\x83\x3C\x24\x00"     /* cmp dword ptr [esp], 0 */
                                    "\x7D\x07"             /* jge rest */
                                    "\xF7\xDA"             /* neg edx */
                                    "\xF7\xD8"             /* neg eax */
                                    "\x83\xDA\x00"         /* sbb edx, 0 */
                                    "\x83\x7C\x24\x04\x00" /* rest: cmp dword ptr [esp + 4], 0 */
                                    "\x7D\x07"             /* jge done */
                                    "\xF7\xDB"             /* neg ebx */
                                    "\xF7\xD9"             /* neg ecx */
                                    "\x83\xDB\x00"         /* sbb ebx, 0 */
                                    "\x83\xC4\x08"         /* done: add esp, 8 */
                                    "\xC3";                /* ret */

/* The helpers for 64-bit arithmetic pop their two operands, and return in edx:eax. */
static const char unsigned_quotient[] = "\x53"                 /* push ebx */
                                        "\x8B\x44\x24\x08"     /* mov eax, [esp + 8] */
                                        "\x8B\x54\x24\x0C"     /* mov edx, [esp + 12] */
                                        "\x8B\x4C\x24\x10"     /* mov ecx, [esp + 16] */
                                        "\x8B\x5C\x24\x14"     /* mov ebx, [esp + 20] */
                                        "\xE8\x00\x00\x00\x00" /* call crt_divide */
                                        "\x5B"                 /* pop ebx */
                                        "\xC2\x10\x00";        /* ret 16 */

static const char unsigned_remainder[] = "\x53"                 /* push ebx */
                                         "\x8B\x44\x24\x08"     /* mov eax, [esp + 8] */
                                         "\x8B\x54\x24\x0C"     /* mov edx, [esp + 12] */
                                         "\x8B\x4C\x24\x10"     /* mov ecx, [esp + 16] */
                                         "\x8B\x5C\x24\x14"     /* mov ebx, [esp + 20] */
                                         "\xE8\x00\x00\x00\x00" /* call crt_divide */
                                         "\x89\xC8"             /* mov eax, ecx */
                                         "\x89\xDA"             /* mov edx, ebx */
                                         "\x5B"                 /* pop ebx */
                                         "\xC2\x10\x00";        /* ret 16 */

/* This also returns the remainder, in ebx:ecx. */
static const char unsigned_both[] = "\x8B\x44\x24\x04"     /* mov eax, [esp + 4] */
                                    "\x8B\x54\x24\x08"     /* mov edx, [esp + 8] */
                                    "\x8B\x4C\x24\x0C"     /* mov ecx, [esp + 12] */
                                    "\x8B\x5C\x24\x10"     /* mov ebx, [esp + 16] */
                                    "\xE8\x00\x00\x00\x00" /* call crt_divide */
                                    "\xC2\x10\x00";        /* ret 16 */

static const char signed_quotient[] = "\x53"                 /* push ebx */
                                      "\x8B\x44\x24\x08"     /* mov eax, [esp + 8] */
                                      "\x8B\x54\x24\x0C"     /* mov edx, [esp + 12] */
                                      "\x8B\x4C\x24\x10"     /* mov ecx, [esp + 16] */
                                      "\x8B\x5C\x24\x14"     /* mov ebx, [esp + 20] */
                                      "\xE8\x00\x00\x00\x00" /* call crt_divide_signed */
                                      "\x5B"                 /* pop ebx */
                                      "\xC2\x10\x00";        /* ret 16 */

static const char signed_remainder[] = "\x53"                 /* push ebx */
                                       "\x8B\x44\x24\x08"     /* mov eax, [esp + 8] */
                                       "\x8B\x54\x24\x0C"     /* mov edx, [esp + 12] */
                                       "\x8B\x4C\x24\x10"     /* mov ecx, [esp + 16] */
                                       "\x8B\x5C\x24\x14"     /* mov ebx, [esp + 20] */
                                       "\xE8\x00\x00\x00\x00" /* call crt_divide_signed */
                                       "\x89\xC8"             /* mov eax, ecx */
                                       "\x89\xDA"             /* mov edx, ebx */
                                       "\x5B"                 /* pop ebx */
                                       "\xC2\x10\x00";        /* ret 16 */

/* This also returns the remainder, in ebx:ecx. */
static const char signed_both[] = "\x8B\x44\x24\x04"     /* mov eax, [esp + 4] */
                                  "\x8B\x54\x24\x08"     /* mov edx, [esp + 8] */
                                  "\x8B\x4C\x24\x0C"     /* mov ecx, [esp + 12] */
                                  "\x8B\x5C\x24\x10"     /* mov ebx, [esp + 16] */
                                  "\xE8\x00\x00\x00\x00" /* call crt_divide_signed */
                                  "\xC2\x10\x00";        /* ret 16 */

static const char multiply[] = "\x8B\x44\x24\x08"     /* mov eax, [esp + 8] */
                               "\x0F\xAF\x44\x24\x0C" /* imul eax, [esp + 12] */
                               "\x8B\x4C\x24\x10"     /* mov ecx, [esp + 16] */
                               "\x0F\xAF\x4C\x24\x04" /* imul ecx, [esp + 4] */
                               "\x01\xC1"             /* add ecx, eax */
                               "\x8B\x44\x24\x04"     /* mov eax, [esp + 4] */
                               "\xF7\x64\x24\x0C"     /* mul dword ptr [esp + 12] */
                               "\x01\xCA"             /* add edx, ecx */
                               "\xC2\x10\x00";        /* ret 16 */

/* These three shift edx:eax by cl bits: whole words first, then the rest. */
static const char shift_left[] = "\x80\xF9\x20" /* next: cmp cl, 32 */
                                 "\x72\x09"     /* jb rest */
                                 "\x89\xC2"     /* mov edx, eax */
                                 "\x31\xC0"     /* xor eax, eax */
                                 "\x80\xE9\x20" /* sub cl, 32 */
                                 "\xEB\xF2"     /* jmp next */
                                 "\x0F\xA5\xC2" /* rest: shld edx, eax, cl */
                                 "\xD3\xE0"     /* shl eax, cl */
                                 "\xC3";        /* ret */

static const char shift_right[] = "\x80\xF9\x20" /* next: cmp cl, 32 */
                                  "\x72\x09"     /* jb rest */
                                  "\x89\xD0"     /* mov eax, edx */
                                  "\x31\xD2"     /* xor edx, edx */
                                  "\x80\xE9\x20" /* sub cl, 32 */
                                  "\xEB\xF2"     /* jmp next */
                                  "\x0F\xAD\xD0" /* rest: shrd eax, edx, cl */
                                  "\xD3\xEA"     /* shr edx, cl */
                                  "\xC3";        /* ret */

static const char shift_right_signed[] = "\x80\xF9\x20" /* next: cmp cl, 32 */
                                         "\x72\x0A"     /* jb rest */
                                         "\x89\xD0"     /* mov eax, edx */
                                         "\xC1\xFA\x1F" /* sar edx, 31 */
                                         "\x80\xE9\x20" /* sub cl, 32 */
                                         "\xEB\xF1"     /* jmp next */
                                         "\x0F\xAD\xD0" /* rest: shrd eax, edx, cl */
                                         "\xD3\xFA"     /* sar edx, cl */
                                         "\xC3";        /* ret */

/* Pops the x87's top, truncated, into edx:eax. */
static const char truncate_float[] = "\x83\xEC\x08" /* sub esp, 8 */
                                     "\xDD\x0C\x24" /* fisttp qword ptr [esp] */
                                     "\x58"         /* pop eax */
                                     "\x5A"         /* pop edx */
                                     "\xC3";        /* ret */

/* The import's own code has pushed ecx, edx, its slot and its descriptor. */
static const char enter_delayed[] = "\xE8\x00\x00\x00\x00" /* call ___delayLoadHelper2@8 */
                                    "\x5A"                 /* pop edx */
                                    "\x59"                 /* pop ecx */
                                    "\xFF\xE0";            /* jmp eax */

static const char bind_delayed[] = "\x53"                     /* push ebx */
                                   "\x56"                     /* push esi */
                                   "\x8B\x5C\x24\x0C"         /* mov ebx, [esp + 12] */
                                   "\x8D\x35\x00\x00\x00\x00" /* lea esi, [crt_image_base] */
                                   "\x8B\x4B\x08"             /* mov ecx, [ebx + 8] */
                                   "\x8B\x04\x0E"             /* mov eax, [esi + ecx] */
                                   "\x85\xC0"                 /* test eax, eax */
                                   "\x75\x1B"                 /* jne loaded */
                                   "\x8B\x4B\x04"             /* mov ecx, [ebx + 4] */
                                   "\x01\xF1"                 /* add ecx, esi */
                                   "\x51"                     /* push ecx */
                                   "\xFF\x15\x00\x00\x00\x00" /* call [kernel32_LoadLibraryA] */
                                   "\xB9\x7E\x00\x6D\xC0"     /* mov ecx, 0xC06D007E */
                                   "\x85\xC0"                 /* test eax, eax */
                                   "\x74\x39"                 /* je fail */
                                   "\x8B\x4B\x08"             /* mov ecx, [ebx + 8] */
                                   "\x89\x04\x0E"             /* mov [esi + ecx], eax */
                                   "\x8B\x4C\x24\x10"         /* loaded: mov ecx, [esp + 16] */
                                   "\x2B\x4B\x0C"             /* sub ecx, [ebx + 12] */
                                   "\x03\x4B\x10"             /* add ecx, [ebx + 16] */
                                   "\x8B\x09"                 /* mov ecx, [ecx] */
                                   "\x0F\xB7\xD1"             /* movzx edx, cx */
                                   "\x85\xC9"                 /* test ecx, ecx */
                                   "\x78\x04"                 /* js find */
                                   "\x8D\x54\x0E\x02"         /* lea edx, [esi + ecx + 2] */
                                   "\x52"                     /* find: push edx */
                                   "\x50"                     /* push eax */
                                   "\xFF\x15\x00\x00\x00\x00" /* call [kernel32_GetProcAddress] */
                                   "\xB9\x7F\x00\x6D\xC0"     /* mov ecx, 0xC06D007F */
                                   "\x85\xC0"                 /* test eax, eax */
                                   "\x74\x0B"                 /* je fail */
                                   "\x8B\x54\x24\x10"         /* mov edx, [esp + 16] */
                                   "\x89\x02"                 /* mov [edx], eax */
                                   "\x5E"                     /* pop esi */
                                   "\x5B"                     /* pop ebx */
                                   "\xC2\x08\x00"             /* ret 8 */
                                   "\x6A\x00"                 /* fail: push 0 */
                                   "\x6A\x00"                 /* push 0 */
                                   "\x6A\x01"                 /* push 1 */
                                   "\x51"                     /* push ecx */
                                   "\xFF\x15\x00\x00\x00\x00" /* call [kernel32_RaiseException] */
                                   "\xCC";                    /* int3 */

const runtime_part x86_routines[] = {
    {.name = "@__security_check_cookie@4",
     ROUTINE(check_cookie),
     .references = {{2, FIX_ADDRESS_32, "___security_cookie"}}},
    {.name = "___report_rangecheckfailure", ROUTINE(fail_range_check)},
    {.name = "__Init_thread_header",
     ROUTINE(claim_static),
     .references = {{22, FIX_ADDRESS_32, "<kernel32>Sleep"}}},
    {.name = "__Init_thread_footer", ROUTINE(publish_static)},
    {.name = "__Init_thread_abort", ROUTINE(release_static)},
    {.name = "___dyn_tls_on_demand_init",
     ROUTINE(construct_thread_locals),
     .references = {{2, FIX_ADDRESS_32, "__tls_index"},
                    {18, FIX_SECTION_OFFSET, "___tls_guard"},
                    {32, FIX_ADDRESS_32, "<crt>first_constructor"},
                    {38, FIX_ADDRESS_32, "<crt>last_constructor"}}},
    {.name = "<crt>on_thread_start",
     ROUTINE(on_thread_start),
     .references = {{8, FIX_RELATIVE, "___dyn_tls_on_demand_init"}}},
    {.name = "___dyn_tls_init@12",
     ROUTINE(on_thread_start),
     .references = {{8, FIX_RELATIVE, "___dyn_tls_on_demand_init"}}},
    {.name = "___tlregdtor",
     ROUTINE(add_thread_destructor),
     .companion = "<crt>thread_end_callback",
     .references = {{3, FIX_RELATIVE, "<crt>allocate"},
                    {18, FIX_ADDRESS_32, "__tls_index"},
                    {34, FIX_SECTION_OFFSET, "<crt>destructors"}}},
    {.name = "<crt>on_thread_end",
     ROUTINE(on_thread_end),
     .references = {{14, FIX_ADDRESS_32, "__tls_index"},
                    {30, FIX_SECTION_OFFSET, "<crt>destructors"},
                    {50, FIX_ADDRESS_32, "<kernel32>LocalFree"}}},
    {.name = "<crt>allocate",
     ROUTINE(allocate),
     .references = {{8, FIX_ADDRESS_32, "<kernel32>LocalAlloc"}}},
    {.name = "<crt>release",
     ROUTINE(release),
     .references = {{6, FIX_ADDRESS_32, "<kernel32>LocalFree"}}},
    {.name = "<crt>keep_type_info", ROUTINE(keep_type_info)},
    {.name = "__chkstk", ROUTINE(grow_stack)},
    {.name = "__alloca_probe", ROUTINE(grow_stack)},
    {.name = "__alloca_probe_8",
     ROUTINE(grow_stack_aligned),
     .references = {{14, FIX_RELATIVE, "__chkstk"}}},
    {.name = "__alloca_probe_16",
     ROUTINE(grow_stack_aligned),
     .references = {{14, FIX_RELATIVE, "__chkstk"}}},
    {.name = "<crt>divide", ROUTINE(divide)},
    {.name = "<crt>divide_signed",
     ROUTINE(divide_signed),
     .references = {{28, FIX_RELATIVE, "<crt>divide"}}},
    {.name = "__aulldiv",
     ROUTINE(unsigned_quotient),
     .references = {{18, FIX_RELATIVE, "<crt>divide"}}},
    {.name = "__aullrem",
     ROUTINE(unsigned_remainder),
     .references = {{18, FIX_RELATIVE, "<crt>divide"}}},
    {.name = "__aulldvrm",
     ROUTINE(unsigned_both),
     .references = {{17, FIX_RELATIVE, "<crt>divide"}}},
    {.name = "__alldiv",
     ROUTINE(signed_quotient),
     .references = {{18, FIX_RELATIVE, "<crt>divide_signed"}}},
    {.name = "__allrem",
     ROUTINE(signed_remainder),
     .references = {{18, FIX_RELATIVE, "<crt>divide_signed"}}},
    {.name = "__alldvrm",
     ROUTINE(signed_both),
     .references = {{17, FIX_RELATIVE, "<crt>divide_signed"}}},
    {.name = "__allmul", ROUTINE(multiply)},
    {.name = "__allshl", ROUTINE(shift_left)},
    {.name = "__aullshr", ROUTINE(shift_right)},
    {.name = "__allshr", ROUTINE(shift_right_signed)},
    {.name = "__ftol2", ROUTINE(truncate_float)},
    {.name = "__ftol2_sse", ROUTINE(truncate_float)},
    {.name = "<crt>enter_delayed",
     ROUTINE(enter_delayed),
     .references = {{1, FIX_RELATIVE, "___delayLoadHelper2@8"}}},
    {.name = "___delayLoadHelper2@8",
     ROUTINE(bind_delayed),
     .references = {{8, FIX_ADDRESS_32, "<crt>image_base"},
                    {30, FIX_ADDRESS_32, "<kernel32>LoadLibraryA"},
                    {76, FIX_ADDRESS_32, "<kernel32>GetProcAddress"},
                    {109, FIX_ADDRESS_32, "<kernel32>RaiseException"}}},
};

const size_t x86_routine_count = COUNT_OF(x86_routines);
