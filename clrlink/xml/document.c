/* Nothing is fetched and no entity is expanded: a document with a DOCTYPE is refused. */
#include "xml/document.h"

#include <libxml/parser.h>

static void release_document(void *document)
{
    xmlFreeDoc(document);
}

static xmlDoc *keep(linker *link, xmlDoc *document)
{
    return link_checked(
        link, document != NULL && arena_defer(link->memory, release_document, document) ? document
                                                                                        : NULL);
}

/* Returns the root, or else NULL with the cause in *cause. */
static xmlNode *read_root(linker *link, const xml_source *source, const char *root,
                          const char **cause)
{
    const int options = XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING;
    xmlParserCtxt *parser = link_checked(link, xmlNewParserCtxt());
    xmlDoc *document = xmlCtxtReadMemory(parser, (const char *)source->content.bytes,
                                         (int)source->content.size, NULL, NULL, options);
    const xmlError *error = xmlCtxtGetLastError(parser);
    const char *fault = NULL;

    if (document == NULL) {
        fault = error == NULL || error->message == NULL
                    ? "it is empty"
                    : link_format(link, "line %d is not well-formed XML (%.*s)", error->line,
                                  (int)strcspn(error->message, "\n"), error->message);
    }
    xmlFreeParserCtxt(parser);
    xmlNode *element = document == NULL ? NULL : xmlDocGetRootElement(keep(link, document));

    if (document != NULL && (document->intSubset != NULL || !is_element(element, root))) {
        fault = document->intSubset != NULL ? "it has a DOCTYPE"
                                            : link_format(link, "its root is not <%s>", root);
    }
    *cause = fault;
    return fault == NULL ? element : NULL;
}

xmlNode *parse_xml(linker *link, const xml_source *source, const char *root, const char *subject)
{
    const char *cause = NULL;
    xmlNode *element = read_root(link, source, root, &cause);

    if (element == NULL) {
        link_warning(link, source->origin, LNK_COMPANION_LEFT_OUT, "%s is left out: %s", subject,
                     cause);
    }
    return element;
}

xmlNode *require_xml(linker *link, const xml_source *source, const char *root)
{
    const char *cause = NULL;
    xmlNode *element = read_root(link, source, root, &cause);

    if (element == NULL) {
        link_error(link, source->origin, LNK_BAD_INPUT,
                   "%s\n  fix: correct the file or remove it; in XML, & is written &amp; and < is "
                   "written &lt;",
                   cause);
    }
    return element;
}

xmlNode *new_xml(linker *link, const char *root)
{
    xmlDoc *document = keep(link, xmlNewDoc(BAD_CAST "1.0"));
    xmlNode *element = link_checked(link, xmlNewDocNode(document, NULL, BAD_CAST root, NULL));

    xmlDocSetRootElement(document, element);
    return element;
}

byte_span write_xml(linker *link, xmlNode *root)
{
    xmlChar *text = NULL;
    int size = 0;

    xmlDocDumpFormatMemoryEnc(root->doc, &text, &size, "utf-8", 1);
    const byte_span copy =
        span_of(link_text(link, span_of(link_checked(link, text), (size_t)size)), (size_t)size);

    xmlFree(text);
    return copy;
}

bool is_element(const xmlNode *node, const char *name)
{
    return node != NULL && node->type == XML_ELEMENT_NODE && xmlStrEqual(node->name, BAD_CAST name);
}

const char *attribute_text(linker *link, const xmlNode *element, const char *name)
{
    xmlChar *value = xmlGetNoNsProp(element, BAD_CAST name);
    const char *text = value == NULL ? NULL : link_text(link, span_of_text((const char *)value));

    xmlFree(value);
    return text;
}

void set_attribute(linker *link, xmlNode *element, const char *name, const char *text)
{
    link_checked(link, xmlSetProp(element, BAD_CAST name, BAD_CAST text));
}

xmlNode *add_element(linker *link, xmlNode *parent, const char *name, const char *text)
{
    return link_checked(link, xmlNewTextChild(parent, NULL, BAD_CAST name, BAD_CAST text));
}

xmlNode *add_copy(linker *link, xmlNode *parent, xmlNode *node)
{
    return xmlAddChild(parent, link_checked(link, xmlDocCopyNode(node, parent->doc, 1)));
}
