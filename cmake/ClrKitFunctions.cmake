# The functions of the ClrKit package, which clrkit's own build uses too. See docs/cmake.md.

include_guard(GLOBAL)
cmake_policy(VERSION 3.25)

set(CLRKIT_CSHARP_COMPILER "" CACHE STRING
    "The C# compiler: a command, or the path of Roslyn's csc.dll. Empty means mcs.")
set(CLRKIT_HOST_TOOLS "" CACHE PATH
    "The folder that holds the icallgen, clrlink and clrngen which run on the build machine")

include("${CMAKE_CURRENT_LIST_DIR}/functions/Expressions.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/functions/Common.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/functions/CSharp.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/functions/Link.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/functions/InternalCalls.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/functions/Audit.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/functions/NativeImage.cmake")
