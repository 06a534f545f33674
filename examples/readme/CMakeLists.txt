cmake_minimum_required(VERSION 3.22)
project(bytes LANGUAGES CXX)

find_package(fmt REQUIRED)
add_library(bytes INTERFACE)
target_include_directories(bytes INTERFACE include)
target_link_libraries(bytes INTERFACE fmt::fmt)

enable_testing()
find_package(Galley REQUIRED)
galley_add_examples(documentation FILES README.md include/*.hpp LINK bytes)
