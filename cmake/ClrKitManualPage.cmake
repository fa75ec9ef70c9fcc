# cmake -DPROGRAM=file -DSUMMARY=text -DVERSION=text -DOUTPUT=file -P ClrKitManualPage.cmake
# Sets a program's --help as a manual page, keeping its columns. Not installed.

execute_process(COMMAND "${PROGRAM}" --help OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
cmake_path(GET PROGRAM STEM name)
string(TOUPPER "${name}" title)

# Whatever is copied from the page must work in a shell, so roff may not make it typographic.
string(REPLACE "\\" "\\e" text "${text}")
string(REPLACE "-" "\\-" text "${text}")
string(REPLACE "'" "\\(aq" text "${text}")
string(REPLACE "~" "\\(ti" text "${text}")
string(REPLACE "\n." "\n\\&." text "${text}")

string(REPLACE "\n       ${name} " "\n${name} " text "${text}")
string(REGEX REPLACE "^Usage: ([^\n]*(\n(${name}| )[^\n]*)*)\n"
       ".SH SYNOPSIS\n.nf\n\\1\n.SH DESCRIPTION\n" text "${text}")
string(REGEX REPLACE "\n+Examples:\n" "\n.SH EXAMPLES\n" text "${text}")
string(REGEX REPLACE "\n+Exit status: " "\n.SH EXIT STATUS\n" text "${text}")
string(REGEX REPLACE "\n+([A-Z][a-z, ]*):\n" "\n.SS \\1\n" text "${text}")
string(REGEX REPLACE "\n(\\.S[HS] [^\n]*)\n" "\n\\1\n.nf\n" text "${text}")
string(REGEX REPLACE "\n( +)((\\\\-|/)[^ \n]+( [^ \n]+)?)" "\n\\1\\\\fB\\2\\\\fR" text "${text}")

file(WRITE "${OUTPUT}" ".TH ${title} 1 \"\" \"clrkit ${VERSION}\" \"clrkit\"
.SH NAME
${name} \\- ${SUMMARY}
${text}.SH SEE ALSO
.fi
The whole manual is in share/doc/clrkit/docs, under the prefix that holds this page.
")
