# Usage: cmake -DROOT=folder -DHEADER=path -DOUTPUT=file -P ClrKitEmbedHeader.cmake
# Writes the bytes of a header as the items of a C array. Each file that it includes with quotes is
# put in the place of that line. Paths are from ROOT. Not installed.

file(READ "${ROOT}/${HEADER}" text)
while(text MATCHES "#include \"([^\"]+)\"")
    set(line "${CMAKE_MATCH_0}")
    file(READ "${ROOT}/${CMAKE_MATCH_1}" included)
    string(REPLACE "${line}" "${included}" text "${text}")
endwhile()
string(HEX "${text}" bytes)
string(REGEX REPLACE "(..)" "0x\\1,\n" items "${bytes}")
file(WRITE "${OUTPUT}" "${items}")
