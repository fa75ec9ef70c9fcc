/* Parses XML with libxml2 and copies it into our tree. Nothing but the given bytes is ever read:
 * the parser's hooks refuse external entities, and bound expansion and nesting as they happen. */
#include "manifest/xml.h"

#include <libxml/SAX2.h>
#include <libxml/chvalid.h>
#include <libxml/parser.h>
#include <libxml/parserInternals.h>

typedef struct {
    manifest *work;
    const char *origin;
    xmlParserCtxt *parser; /* Of the document; an entity's text gets a parser of its own. */
    size_t expanded;       /* Bytes that entity references have added. */
    bool failed;
} xml_reader;

static xml_reader *reader_of(void *parser)
{
    return ((xmlParserCtxt *)parser)->_private;
}

/* Reports the first fault only, as the rest tend to follow from it. */
static void fail_at(xml_reader *reader, int line, const char *cause, const char *fix)
{
    if (!reader->failed) {
        reader->failed = true;
        report(reader->work, SEVERITY_ERROR, CODE_UNREADABLE,
               (location){reader->origin, (uint32_t)MAX_OF(line, 0)}, "%s\n  fix: %s", cause, fix);
    }
}

static void refuse(void *parser, const char *cause, const char *fix)
{
    xml_reader *reader = reader_of(parser);

    fail_at(reader, xmlSAX2GetLineNumber(reader->parser), cause, fix);
    xmlStopParser(parser);
}

static const char *fix_for(const xmlError *error)
{
    switch (error->code) {
    case XML_ERR_INVALID_CHAR:
    case XML_ERR_INVALID_ENCODING:
    case XML_ERR_UNSUPPORTED_ENCODING:
    case XML_I18N_CONV_FAILED:
        return "save the file as UTF-8 with no control characters, and declare no other encoding";
    case XML_ERR_RESERVED_XML_NAME:
        return "put <?xml ...?> at the very start of the file, with nothing before it";
    case XML_ERR_NAME_REQUIRED:
    case XML_ERR_ENTITYREF_SEMICOL_MISSING:
    case XML_ERR_UNDECLARED_ENTITY:
    case XML_ERR_LT_IN_ATTRIBUTE:
        return "in text and values, write & as &amp; and < as &lt;";
    case XML_NS_ERR_UNDEFINED_NAMESPACE:
        return "declare the prefix with xmlns:PREFIX=\"...\"";
    default:
        return "make the file well-formed XML";
    }
}

/* libxml2 2.12 made the error const, so the callers of this cast it. */
static void on_error(void *context, const xmlError *error)
{
    xml_reader *reader = context;

    if (error->level >= XML_ERR_ERROR && !reader->failed) {
        const char *message = error->message != NULL ? error->message : "";

        fail_at(reader, error->line,
                make_text(reader->work, "not well-formed XML: %.*s", (int)strcspn(message, "\n"),
                          message),
                fix_for(error));
    }
}

static void on_entity_declared(void *parser, const xmlChar *name, int type,
                               const xmlChar *public_id, const xmlChar *system_id, xmlChar *content)
{
    manifest *work = reader_of(parser)->work;

    if (type != XML_INTERNAL_GENERAL_ENTITY) {
        refuse(parser,
               make_text(work, "entity '%s' is an external or parameter entity; those are not read",
                         name),
               "write the text in place");
    } else if (content != NULL && strpbrk((const char *)content, "<&") != NULL) {
        refuse(parser,
               make_text(work,
                         "entity '%s' holds markup or another entity; the limit is plain text",
                         name),
               "write the text in place");
    } else {
        xmlSAX2EntityDecl(parser, name, type, public_id, system_id, content);
    }
}

static xmlEntity *on_entity_used(void *parser, const xmlChar *name)
{
    xml_reader *reader = reader_of(parser);
    xmlEntity *entity = xmlGetDocEntity(reader->parser->myDoc, name);

    reader->expanded += entity == NULL ? 0 : (size_t)entity->length;
    if (reader->expanded > MANIFEST_SIZE_LIMIT) {
        refuse(parser,
               make_text(reader->work, "entities expand past the limit of %d bytes",
                         MANIFEST_SIZE_LIMIT),
               "use fewer or shorter entities");
        return NULL;
    }
    return entity;
}

static void on_attribute_declared(void *parser, const xmlChar *owner, const xmlChar *name, int type,
                                  int presence, const xmlChar *value, xmlEnumeration *choices)
{
    (void)type;
    (void)presence;
    xmlFreeEnumeration(choices);
    if (value != NULL) {
        refuse(parser,
               make_text(reader_of(parser)->work,
                         "the DOCTYPE gives <%s> a default '%s', which Windows would not apply",
                         owner, name),
               "write the attribute on the element");
    }
}

/* libxml2 gives the line on which a start tag ends; people look for the one on which it starts. */
static uintptr_t start_tag_line(const xmlParserInput *input)
{
    uintptr_t line = (uintptr_t)input->line;

    for (const xmlChar *next = input->cur; next > input->base && next[-1] != '<'; next--) {
        line -= next[-1] == '\n';
    }
    return line;
}

static void on_element(void *context, const xmlChar *name, const xmlChar *prefix,
                       const xmlChar *space, int space_count, const xmlChar **spaces,
                       int attribute_count, int default_count, const xmlChar **attributes)
{
    xmlParserCtxt *parser = context;

    if (parser->nodeNr >= MANIFEST_DEPTH_LIMIT) {
        refuse(parser,
               make_text(reader_of(parser)->work, "elements nest deeper than the limit of %d",
                         MANIFEST_DEPTH_LIMIT),
               "look for elements that are not closed");
        return;
    }
    /* Each element and attribute gets its own copy of its namespace. */
    for (int i = 0; i < space_count; i++) {
        if (xmlStrlen(spaces[2 * i + 1]) > MANIFEST_NAMESPACE_LIMIT) {
            refuse(parser,
                   make_text(reader_of(parser)->work,
                             "a namespace is longer than the limit of %d bytes",
                             MANIFEST_NAMESPACE_LIMIT),
                   "check its quotes");
            return;
        }
    }
    xmlSAX2StartElementNs(parser, name, prefix, space, space_count, spaces, attribute_count,
                          default_count, attributes);
    if (parser->node != NULL) {
        parser->node->_private = (void *)start_tag_line(parser->input);
    }
}

/* libxml2 compares a tag's attributes pairwise before any hook runs, so they are counted first:
 * each has an "=" and two quotes, and none holds a "<". */
static bool has_crowded_tag(byte_span xml)
{
    size_t signs = 0;
    size_t quotes = 0;

    for (size_t i = 0; i < xml.size; i++) {
        signs = xml.bytes[i] == '<' ? 0 : signs + (xml.bytes[i] == '=');
        quotes = xml.bytes[i] == '<' ? 0 : quotes + (xml.bytes[i] == '"' || xml.bytes[i] == '\'');
        if (MIN_OF(signs, quotes / 2) > MANIFEST_ATTRIBUTE_LIMIT) {
            return true;
        }
    }
    return false;
}

static const char *copy_text(manifest *work, const xmlChar *text)
{
    const char *copy = text == NULL ? "" : arena_copy_text(work->memory, (const char *)text);

    return have_memory(work, copy != NULL) ? copy : "";
}

static void copy_attributes(manifest *work, const xmlNode *source, xml_element *node)
{
    for (const xmlAttr *next = source->properties; next != NULL; next = next->next) {
        xmlChar *value = xmlNodeListGetString(source->doc, next->children, 1);
        const attribute item = {
            .space = copy_text(work, next->ns == NULL ? NULL : next->ns->href),
            .prefix = next->ns == NULL ? NULL : copy_text(work, next->ns->prefix),
            .name = copy_text(work, next->name),
            .value = copy_text(work, value),
            .where = node->where,
        };

        xmlFree(value);
        have_memory(work, VECTOR_PUSH(work->memory, &node->attributes, item));
    }
}

static xml_element *copy_element(const xml_reader *reader, const xmlNode *source,
                                 const xml_element *parent)
{
    manifest *work = reader->work;
    xml_element *node = ARENA_NEW(work->memory, xml_element);
    buffer text = buffer_create(work->memory);

    if (!have_memory(work, node != NULL)) {
        return NULL;
    }
    node->space = copy_text(work, source->ns == NULL ? NULL : source->ns->href);
    node->name = copy_text(work, source->name);
    node->where = (location){reader->origin, (uint32_t)(uintptr_t)source->_private};
    node->kind =
        parent == NULL ? TAG_ASSEMBLY : schema_classify(parent->kind, node->space, node->name);

    const char *proper_space = schema_proper_space(node->kind, node->space);
    node->moved = strcmp(proper_space, node->space) != 0;
    node->space = proper_space;
    copy_attributes(work, source, node);
    for (const xmlNode *next = source->children; next != NULL; next = next->next) {
        if (next->type == XML_ELEMENT_NODE) {
            xml_element *child = copy_element(reader, next, node);

            have_memory(work, child != NULL && VECTOR_PUSH(work->memory, &node->children, child));
        } else if (next->type == XML_TEXT_NODE && (text.size != 0 || !xmlIsBlankNode(next))) {
            buffer_put_text(&text, (const char *)next->content);
        }
    }
    have_memory(work, !text.failed);
    node->text = trimmed_text(work, (const char *)text.bytes, text.size);
    return node;
}

static xml_element *parse(xml_reader *reader, byte_span xml)
{
    const int options = XML_PARSE_NONET | XML_PARSE_NOENT | XML_PARSE_NOCDATA;
    xmlParserCtxt *parser = xmlNewParserCtxt();
    xml_element *root = NULL;

    if (!have_memory(reader->work, parser != NULL)) {
        return NULL;
    }
    reader->parser = parser;
    parser->_private = reader;
    parser->sax->externalSubset = NULL;
    parser->sax->entityDecl = on_entity_declared;
    parser->sax->getEntity = on_entity_used;
    parser->sax->attributeDecl = on_attribute_declared;
    parser->sax->startElementNs = on_element;

    xmlSetStructuredErrorFunc(reader, (xmlStructuredErrorFunc)on_error);
    xmlDoc *document =
        xmlCtxtReadMemory(parser, (const char *)xml.bytes, (int)xml.size, NULL, NULL, options);
    xmlSetStructuredErrorFunc(NULL, NULL);

    if (document == NULL || xmlDocGetRootElement(document) == NULL) {
        fail_at(reader, 0, "not an XML document", "give a manifest");
    } else if (!reader->failed) {
        root = copy_element(reader, xmlDocGetRootElement(document), NULL);
    }
    xmlFreeDoc(document);
    xmlFreeParserCtxt(parser);
    return root;
}

static bool check_root(manifest *work, const xml_element *root)
{
    const bool named_right = strcmp(root->name, "assembly") == 0;

    if (!named_right || strcmp(root->space, SPACE_ASM_V1) != 0) {
        report(work, SEVERITY_ERROR, named_right ? "SXS14018" : "SXS14019", root->where,
               "the root element is <%s> in %s%s\n"
               "  fix: start with <assembly xmlns=\"" SPACE_ASM_V1 "\" manifestVersion=\"1.0\">",
               root->name, root->space[0] == '\0' ? "no namespace" : "the namespace ", root->space);
        return false;
    }
    if (element_get(root, "manifestVersion") == NULL) {
        report(work, SEVERITY_ERROR, CODE_REFUSED, root->where,
               "<assembly> lacks 'manifestVersion'\n  fix: add manifestVersion=\"1.0\"");
        return false;
    }
    return true;
}

xml_element *xml_read(manifest *work, byte_span xml, const char *origin)
{
    xml_reader reader = {.work = work, .origin = origin};

    if (xml.size == 0) {
        fail_at(&reader, 0, "the manifest is empty", "give it an <assembly>, or leave it out");
    } else if (pe_is_image(xml)) {
        fail_at(&reader, 0, "this is a program or DLL, not a manifest",
                "read its manifest with clrmt -inputresource:FILE");
    } else if (xml.size > MANIFEST_SIZE_LIMIT || has_crowded_tag(xml)) {
        fail_at(&reader, 0,
                make_text(work, "past the limit of %d bytes, or of %d attributes on an element",
                          MANIFEST_SIZE_LIMIT, MANIFEST_ATTRIBUTE_LIMIT),
                "check that this is a manifest");
    }

    xml_element *root = reader.failed ? NULL : parse(&reader, xml);
    return root != NULL && check_root(work, root) ? root : NULL;
}

bool xml_can_hold(const char *text)
{
    for (size_t left = strlen(text); left > 0;) {
        xmlChar shortest[sizeof(uint32_t)];
        int length = (int)MIN_OF(left, sizeof shortest);
        const int character = xmlGetUTF8Char((const xmlChar *)text, &length);

        if (!xmlIsCharQ(character) || xmlCopyCharMultiByte(shortest, character) != length ||
            memcmp(shortest, text, (size_t)length) != 0) {
            return false;
        }
        text += length;
        left -= (size_t)length;
    }
    return true;
}
