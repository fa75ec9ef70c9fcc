/* The platform layer: all that lib/ and the engine ask of the operating system. Each header of this
 * folder has one subject, and each system has a folder with a C file for each header. No other file
 * includes a system's headers, so a port writes one new folder.
 *
 * The build tools need only files.h, paths.h and process.h. This header gathers what the engine's
 * runtime uses throughout. */
#ifndef BASE_PLATFORM_PLATFORM_H
#define BASE_PLATFORM_PLATFORM_H

#include "base/platform/libraries.h"
#include "base/platform/machine.h"
#include "base/platform/pages.h"
#include "base/platform/processor.h"
#include "base/platform/sharing.h"
#include "base/platform/stacks.h"
#include "base/platform/threads.h"

#endif
