# A game that runs its rules as an untrusted script, and reloads the script when it changes.
cmake_minimum_required(VERSION 3.25)
project(GameHost C)

find_package(ClrKit REQUIRED COMPONENTS engine)

clrkit_add_csharp(GameApi SOURCES GameApi.cs)
clrkit_add_csharp(Rules SOURCES Rules.cs REFERENCES GameApi)

add_executable(game game.c)
target_link_libraries(game PRIVATE ClrKit::engine)
clrkit_add_internal_calls(game ASSEMBLY GameApi)
clrkit_add_internal_calls(game ASSEMBLY Rules CALLS calls.txt)
