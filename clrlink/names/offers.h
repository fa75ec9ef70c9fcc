/* What managed inputs define, by keys that can be worked out before their metadata is merged. A
 * library's symbol index knows nothing of types and IL methods, so these keys stand in for it. */
#ifndef CLRLINK_OFFERS_H
#define CLRLINK_OFFERS_H

#include "linker.h"

/* The keys of a type; of a method, as a member of its type or as a global; and of a name by which
 * native code calls a managed function or reaches a global variable. */
byte_span type_offer_key(linker *link, const metadata *md, md_token type);
byte_span method_offer_key(linker *link, const metadata *md, md_token method, bool as_global);
byte_span native_offer_key(linker *link, byte_span name);

/* Adds the keys of what input defines to offers, each leading to an input_row. The first stays. */
void add_offers(linker *link, hash_map *offers, link_input *input);

/* Returns what the inputs that are in the link so far offer for key, or NULL. */
const input_row *find_offer(linker *link, byte_span key);

/* Returns the link name of a row that defines or declares a member, or NULL. */
const char *row_link_name(const link_input *input, md_token member);

#endif
