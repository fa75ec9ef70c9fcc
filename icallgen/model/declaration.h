/* A method as C# would declare it. */
#ifndef ICALLGEN_DECLARATION_H
#define ICALLGEN_DECLARATION_H

#include "base/buffer.h"
#include "metadata/query.h"
#include "metadata/signature.h"

/* Appends "static extern void Game.Player.Jump(float height)". */
void put_method_declaration(buffer *output, const metadata *md, md_token method,
                            const signature *decoded);

#endif
