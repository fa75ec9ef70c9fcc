/* Writes our tree through libxml2. Elements never get a prefix, and attributes only if they had
 * one: Windows refuses "ms_asmv1:level", and older versions stumble on prefixed elements. */
#include "manifest/xml.h"

#include <libxml/c14n.h>
#include <libxml/parser.h>

/* Returns a prefixed declaration of the attribute's namespace, in scope at node. */
static xmlNs *attribute_space(manifest *work, xmlNode *node, const attribute *item)
{
    const char *prefix = item->prefix;

    for (uint32_t attempt = 2; !work->out_of_memory; attempt++) {
        xmlNs *declared = xmlSearchNs(node->doc, node, BAD_CAST prefix);

        if (declared == NULL) {
            return xmlNewNs(node, BAD_CAST item->space, BAD_CAST prefix);
        }
        if (xmlStrEqual(declared->href, BAD_CAST item->space)) {
            return declared;
        }
        prefix = make_text(work, "%s%u", item->prefix, attempt);
    }
    return NULL;
}

/* Fills in node, which is already in the document. False means that memory ran out. */
static bool fill(manifest *work, xmlNode *node, const xml_element *source, const char *outer_space)
{
    if (node == NULL) {
        return false;
    }
    if (strcmp(source->space, outer_space) != 0) {
        xmlSetNs(node, xmlNewNs(node, BAD_CAST source->space, NULL));
    }

    bool done = node->ns != NULL;
    for (size_t i = 0; done && i < source->attributes.count; i++) {
        const attribute *item = &source->attributes.items[i];
        xmlNs *space = item->prefix == NULL ? NULL : attribute_space(work, node, item);

        done = (space != NULL || item->prefix == NULL) &&
               xmlNewNsProp(node, space, BAD_CAST item->name, BAD_CAST item->value) != NULL;
    }
    if (done && source->text[0] != '\0') {
        done = xmlAddChild(node, xmlNewDocText(node->doc, BAD_CAST source->text)) != NULL;
    }
    for (size_t i = 0; done && i < source->children.count; i++) {
        const xml_element *child = source->children.items[i];

        done =
            fill(work, xmlNewChild(node, NULL, BAD_CAST child->name, NULL), child, source->space);
    }
    return done;
}

/* libxml2 would print its errors; a failure shows in the result. */
static void ignore_error(void *context, const xmlError *error)
{
    (void)context;
    (void)error;
}

static void serialise(manifest *work, xmlDoc *document, manifest_form form, byte_span *out)
{
    xmlChar *text = NULL;
    int size = 0;

    xmlSetStructuredErrorFunc(NULL, (xmlStructuredErrorFunc)ignore_error);
    if (form == MANIFEST_CANONICAL) {
        size = xmlC14NDocDumpMemory(document, NULL, XML_C14N_1_0, NULL, 0, &text);
    } else {
        xmlDocDumpFormatMemoryEnc(document, &text, &size, "UTF-8", 1);
    }
    xmlSetStructuredErrorFunc(NULL, NULL);

    if (size < 0) {
        report(work, SEVERITY_ERROR, NULL, (location){0},
               "the manifest has no canonical form\n  fix: make every namespace an absolute URI");
    } else if (have_memory(work, text != NULL)) {
        *out = span_of(arena_copy(work->memory, text, (size_t)size), (size_t)size);
        have_memory(work, out->bytes != NULL);
    }
    xmlFree(text);
}

clr_status manifest_write(manifest *source, manifest_form form, byte_span *out)
{
    const uint32_t start = step_start(source);
    xmlDoc *document = xmlNewDoc(BAD_CAST "1.0");

    if (have_memory(source, document != NULL)) {
        xmlNode *root = xmlNewDocNode(document, NULL, BAD_CAST source->root->name, NULL);

        document->standalone = 1;
        xmlDocSetRootElement(document, root);
        if (have_memory(source, fill(source, root, source->root, ""))) {
            serialise(source, document, form, out);
        }
    }
    xmlFreeDoc(document);
    return step_status(source, start);
}
