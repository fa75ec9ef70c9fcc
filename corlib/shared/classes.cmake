# Several collections have the same members, but in .NET they have no base class in common, and C#
# does not let a public class hide its base. So each such group of members is a template in this
# folder, which the build copies into every class that has them, as one part of a partial class.
#
# Run with cmake -P, this file writes them to the folder "shared" in the current one.

set(shared_folder "${CMAKE_CURRENT_BINARY_DIR}/shared")
set(shared_sources "")

# share(NAMESPACE CLASS TEMPLATE...) gives the members of the templates to a class of
# System.Collections.NAMESPACE. CLASS is "Name<T>", or "Outer<T>.Name" if it is nested. A template
# sees the class as @class@, and the one around it as @outer@.
function(share space class)
    string(REGEX REPLACE "<[^>]*>" "" file "${class}")
    set(text "// Generated from the templates in corlib/shared.\n")
    string(APPEND text "using System.Collections.Generic;\nusing System.Linq;\n\n")
    string(APPEND text "namespace System.Collections.${space} {\n")
    set(ending "}\n")
    if(class MATCHES "^(.+)\\.(.+)$")
        set(outer "${CMAKE_MATCH_1}")
        set(class "${CMAKE_MATCH_2}")
        string(APPEND text "partial class ${outer} {\n")
        string(APPEND ending "}\n")
    endif()
    foreach(name IN LISTS ARGN)
        set(template "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${name}.cs.in")
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${template}")
        file(READ "${template}" members)
        string(APPEND text "#line 1 \"${name}.cs.in\"\n${members}")
    endforeach()
    file(CONFIGURE OUTPUT "${shared_folder}/${file}.cs" CONTENT "${text}${ending}" @ONLY)
    set(shared_sources ${shared_sources} "${shared_folder}/${file}.cs" PARENT_SCOPE)
endfunction()

foreach(name Bag Queue Stack)
    share(Concurrent "Concurrent${name}<T>" LockedCollection)
endforeach()

share(Concurrent "ConcurrentDictionary<TKey, TValue>" Dictionary MutableDictionary)
foreach(name OrderedDictionary SortedDictionary SortedList)
    share(Generic "${name}<TKey, TValue>" Dictionary MutableDictionary)
endforeach()
share(Frozen "FrozenDictionary<TKey, TValue>" Dictionary FixedDictionary)
share(ObjectModel "ReadOnlyDictionary<TKey, TValue>" Dictionary FixedDictionary)
foreach(name ImmutableDictionary ImmutableSortedDictionary)
    share(Immutable "${name}<TKey, TValue>" Dictionary FixedDictionary ImmutableDictionary)
    share(Immutable "${name}<TKey, TValue>.Builder" Dictionary MutableDictionary DictionaryBuilder)
endforeach()

foreach(side Key Value)
    set(item T${side})
    share(Generic "OrderedDictionary<TKey, TValue>.${side}Collection" KeysOrValues)
    share(Generic "SortedDictionary<TKey, TValue>.${side}Collection" KeysOrValues)
    share(ObjectModel "ReadOnlyDictionary<TKey, TValue>.${side}Collection" KeysOrValues)
endforeach()

share(Frozen "FrozenSet<T>" Set FixedSet)
share(ObjectModel "ReadOnlySet<T>" Set FixedSet)
foreach(name ImmutableHashSet ImmutableSortedSet)
    share(Immutable "${name}<T>" Set FixedSet ImmutableSet)
    share(Immutable "${name}<T>.Builder" Set SetBuilder)
endforeach()

share(Generic "ListAdapter<T>" List FixedList)
share(Immutable "ImmutableList<T>" List FixedList)
share(Immutable "ImmutableList<T>.Builder" List)
