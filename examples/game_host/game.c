/* Usage: game Rules.dll
 * Runs a frame for each line of standard input. The world lives in C, so it outlasts a reload. */
#include <clrkit/clrkit.h>
#include <stdio.h>
#include <sys/stat.h>

#include "GameApi_icalls.h"
#include "Rules_icalls.h"

typedef struct {
    clr_domain *domain;
    Rules_calls calls;
} script;

static Game_Vector player;

Game_Vector internalCall_Game_World_MovePlayer_taking_Game_Vector(clr_thread *thread,
                                                                  Game_Vector step)
{
    (void)thread;
    player.X += step.X;
    player.Y += step.Y;
    return player;
}

void internalCall_Game_World_Say_taking_String(clr_thread *thread, clr_string *text)
{
    const char *utf8 = NULL;

    if (clr_string_text(thread, text, &utf8, NULL) == CLR_OK && utf8 != NULL) {
        puts(utf8);
    } else {
        clr_throw_message(thread, "Say needs some text.");
    }
}

static int bind_script(script *loaded, const char *path, clr_error *error)
{
    clr_thread *thread = NULL;
    clr_assembly *assembly = NULL;

    clr_domain_limit_memory(loaded->domain, 64 << 20);
    if (clr_domain_add_internal_calls(loaded->domain, &GameApi_icalls, error) != CLR_OK ||
        clr_enter(loaded->domain, &thread, error) != CLR_OK) {
        return 0;
    }

    const int is_found = clr_load_file(thread, path, &assembly, error) == CLR_OK &&
                         Rules_bind_calls(thread, assembly, &loaded->calls, error) == CLR_OK;
    clr_leave(thread);
    return is_found;
}

/* A script that does not load leaves the old one running. */
static void reload(script *current, const char *path)
{
    script loaded = {0};
    script unwanted = *current;
    clr_error error;

    if (clr_domain_create(CLR_DOMAIN_UNTRUSTED, NULL, &loaded.domain, &error) == CLR_OK &&
        bind_script(&loaded, path, &error)) {
        *current = loaded;
    } else {
        printf("not loaded: %s\n", error.message);
        unwanted = loaded;
    }
    if (unwanted.domain != NULL) {
        clr_domain_unload(unwanted.domain, -1, NULL);
    }
}

static void run_frame(const script *current)
{
    clr_thread *thread = NULL;
    clr_error error;

    if (current->domain != NULL && clr_enter(current->domain, &thread, &error) == CLR_OK) {
        managedCall_Rules_Update_taking_Single(&current->calls, thread, 0.25F);
        if (clr_check(thread, &error) != CLR_OK) {
            printf("the script failed: %s\n", error.message);
        }
        clr_leave(thread);
    }
}

int main(int argc, char **argv)
{
    script current = {0};
    struct timespec loaded_at = {0};
    char line[256];

    if (argc != 2) {
        fputs("usage: game Rules.dll\n", stderr);
        return 2;
    }
    while (fgets(line, sizeof line, stdin) != NULL) {
        struct stat file;

        if (stat(argv[1], &file) == 0 && (file.st_mtim.tv_sec != loaded_at.tv_sec ||
                                          file.st_mtim.tv_nsec != loaded_at.tv_nsec)) {
            loaded_at = file.st_mtim;
            reload(&current, argv[1]);
        }
        run_frame(&current);
        fflush(stdout);
    }
    return current.domain == NULL || clr_domain_unload(current.domain, -1, NULL) != CLR_OK;
}
