/* The keys of mono_add_internal_call. */
#ifndef ICALLGEN_MONO_KEYS_H
#define ICALLGEN_MONO_KEYS_H

#include "base/buffer.h"
#include "metadata/query.h"
#include "metadata/signature.h"

/* Appends the key of a MethodDef, with its parameters: "Game.Player::Jump(single)". */
void mono_put_key(buffer *output, const metadata *md, md_token method, const signature *decoded);

#endif
