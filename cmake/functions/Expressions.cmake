# Lets the list arguments of the package's functions hold generator expressions, as CMake's own do.

# Sets VARIABLE to the pieces of TEXT between those SEPARATORs that are outside any "$<...>". A
# semicolon within a piece becomes $<SEMICOLON>, so that the piece is one item of the list.
function(_clrkit_split_outside variable text separator)
    string(REPLACE ";" "$<SEMICOLON>" text "${text}")
    string(REGEX MATCHALL "\\$<SEMICOLON>|\\$<|[>,:$]|[^>,:$]+" tokens "${text}")
    set(pieces "")
    set(depth 0)
    foreach(token IN LISTS tokens)
        if(token STREQUAL "$<")
            math(EXPR depth "${depth} + 1")
        elseif(token STREQUAL ">" AND depth GREATER 0)
            math(EXPR depth "${depth} - 1")
        elseif(token STREQUAL separator AND depth EQUAL 0)
            set(token ";")
        endif()
        string(APPEND pieces "${token}")
    endforeach()
    set(${variable} "${pieces}" PARENT_SCOPE)
endfunction()

# Sets VARIABLE to the remaining items, with each expression that a semicolon had split made whole.
function(_clrkit_whole_items variable)
    set(items "${ARGN}")
    if(items MATCHES "\\$<")
        string(REPLACE "\\;" ";" items "${items}")
        _clrkit_split_outside(items "${items}" "$<SEMICOLON>")
    endif()
    set(${variable} "${items}" PARENT_SCOPE)
endfunction()

# If ITEM is $<condition:items> or $<IF:condition,items,items>, sets the caller's condition,
# if_true and if_false. Otherwise its condition is empty.
function(_clrkit_read_choice item)
    set(condition "")
    set(if_false "")
    if(item MATCHES "^\\$<IF:(.*)>$")
        _clrkit_split_outside(parts "${CMAKE_MATCH_1}" ",")
        list(POP_FRONT parts condition if_true if_false)
    elseif(item MATCHES "^\\$<((\\$<|[01]:).*)>$")
        _clrkit_split_outside(parts "${CMAKE_MATCH_1}" ":")
        list(POP_FRONT parts condition)
        list(JOIN parts ":" if_true)
    endif()
    return(PROPAGATE condition if_true if_false)
endfunction()

# Sets VARIABLE to the remaining items, each between BEFORE and AFTER. An expression may give any
# number of items; SEPARATOR then goes between those.
function(_clrkit_wrap_items variable before after separator)
    _clrkit_whole_items(items ${ARGN})
    set(wrapped "")
    foreach(item IN LISTS items)
        if(item MATCHES "\\$<")
            set(all "$<JOIN:$<1:${item}>,${after}${separator}${before}>")
            list(APPEND wrapped "$<$<NOT:$<STREQUAL:${all},>>:${before}${all}${after}>")
        else()
            list(APPEND wrapped "${before}${item}${after}")
        endif()
    endforeach()
    set(${variable} "${wrapped}" PARENT_SCOPE)
endfunction()

# Appends OPTION and an item, as one argument, to the list VARIABLE for each remaining item. The
# command needs COMMAND_EXPAND_LISTS.
function(_clrkit_append_options variable option)
    _clrkit_wrap_items(options "${option}" "" "$<SEMICOLON>" ${ARGN})
    list(APPEND ${variable} ${options})
    return(PROPAGATE ${variable})
endfunction()
