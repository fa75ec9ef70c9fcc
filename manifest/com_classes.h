/* The entries that let COM create a managed assembly's classes with no registration. */
#ifndef MANIFEST_COM_CLASSES_H
#define MANIFEST_COM_CLASSES_H

#include "manifest/tree.h"
#include "metadata/reader.h"

/* Adds to root a <clrClass> for each class that COM can see and create, and a <clrSurrogate> for
 * each visible value type that has a [Guid]. Messages do not name the file. */
clr_status add_com_classes(manifest *work, const metadata *md, xml_element *root, clr_error *error);

#endif
