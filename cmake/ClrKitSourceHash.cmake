# Usage: cmake -DROOT=folder -DLIST=file -DOUTPUT=header -DPROCESSOR=name -P ClrKitSourceHash.cmake
# Writes a header with a hash of the sources in LIST, which ties native images to the engine that
# made them. The same sources give the same hash for every target. Not installed.

file(STRINGS "${LIST}" sources ENCODING UTF-8)
set(hashes "")
foreach(source IN LISTS sources)
    file(SHA256 "${ROOT}/${source}" hash)
    string(APPEND hashes "${hash}")
endforeach()
string(SHA256 hash "${hashes}")
string(SUBSTRING "${hash}" 0 16 hash)
file(WRITE "${OUTPUT}" "#define ENGINE_SOURCE_HASH \"${hash}\"\n#define ENGINE_PROCESSOR \"${PROCESSOR}\"\n")
