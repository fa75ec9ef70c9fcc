# A program that reads metadata through <clrkit/metadata.h>.
cmake_minimum_required(VERSION 3.25)
project(ListMethods C)

find_package(ClrKit REQUIRED)

add_executable(list_methods list_methods.c)
target_link_libraries(list_methods PRIVATE ClrKit::metadata)
