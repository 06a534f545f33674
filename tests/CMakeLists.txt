# A library that only one stage's tests use is linked by its name, so that the others can do without.
find_package(rapidcheck REQUIRED)

# Tests spend their time in the tools that they start, so they are compiled for a quick build.
add_compile_options(-O0)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC . "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(test_support PUBLIC doctest::doctest rapidcheck galley_base)

# The tests in tests/<folder> become bin/test_<name>, and one CTest test for each file.
function(galley_add_tests folder)
  get_filename_component(name "${folder}" NAME)
  file(GLOB sources CONFIGURE_DEPENDS "${folder}/*.cpp")
  add_executable(test_${name} ${sources})
  target_link_libraries(test_${name} PRIVATE test_support ${ARGN})
  set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
  list(FILTER sources INCLUDE REGEX "_test\\.cpp$")
  foreach(source IN LISTS sources)
    get_filename_component(file "${source}" NAME_WE)
    string(REGEX REPLACE "_test$" "" topic "${file}")
    add_test(NAME ${name}/${topic} COMMAND test_${name} "--source-file=*/${file}.cpp")
    set_tests_properties(${name}/${topic} PROPERTIES TIMEOUT 900 SKIP_RETURN_CODE 77
                         ENVIRONMENT "GALLEY_CHECKOUT=${PROJECT_SOURCE_DIR}"
                         FAIL_REGULAR_EXPRESSION "\\[doctest\\] (test cases|assertions): +0 \\|")
  endforeach()
endfunction()

file(GLOB sim_sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/sim/*.cpp")
add_library(sim STATIC ${sim_sources})
target_include_directories(sim PUBLIC "${PROJECT_SOURCE_DIR}/src")
target_compile_options(sim PRIVATE -fno-exceptions -fno-rtti)
galley_add_tests(sim sim box2d)

# Tests read their books with the real reader, and some run them.
foreach(stage tangle run api check figure lab render report)
  set(needs_${stage} galley_source)
endforeach()
set(needs_typeset galley_check galley_source)
set(needs_source cmark-gfm)
foreach(stage base value cpp tangle source run api typeset check figure lab render report cli)
  galley_add_tests(galley/${stage} galley_${stage} ${needs_${stage}})
endforeach()
galley_add_tests(textbook galley_cli)
foreach(stage base source run check figure lab)
  add_dependencies(test_${stage} galley_resources)
endforeach()
foreach(stage api typeset render cli textbook)
  add_dependencies(test_${stage} galley)
endforeach()
add_subdirectory(fuzz)

# Two stages that define one name would link without a word, and crash. This unit sees both.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/galley/*.hpp")
list(TRANSFORM headers REPLACE ".+" "#include \"\\0\"\n")
string(JOIN "" includes ${headers})
file(CONFIGURE OUTPUT all_headers.cpp CONTENT "${includes}")
add_library(all_headers OBJECT "${CMAKE_CURRENT_BINARY_DIR}/all_headers.cpp")
target_link_libraries(all_headers PRIVATE galley_cli)

# These see Galley only from outside, so a sanitized build leaves them out.
add_test(NAME packaging/add_book COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/packaging/add-book"
                                         "${PROJECT_BINARY_DIR}")
add_test(NAME scripts/set_up COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/scripts/set-up")
set_tests_properties(packaging/add_book scripts/set_up PROPERTIES LABELS outside)

# The one build of the textbook, from the checkout's cache. The tests below read its pages.
set(site "${CMAKE_CURRENT_BINARY_DIR}/site")
add_test(NAME textbook/site COMMAND galley build "${PROJECT_SOURCE_DIR}" --out "${site}")
set_tests_properties(textbook/site PROPERTIES FIXTURES_SETUP site)
set_property(TEST textbook/real_book textbook/engine textbook/paper PROPERTY FIXTURES_REQUIRED site)
set_property(TEST textbook/real_book textbook/engine APPEND PROPERTY ENVIRONMENT "GALLEY_SITE=${site}")
file(GLOB browser_tests CONFIGURE_DEPENDS browser/*.test.mjs)
foreach(script IN LISTS browser_tests)
  get_filename_component(topic "${script}" NAME_WE)
  add_test(NAME browser/${topic} COMMAND node --test "${script}")
  set_tests_properties(browser/${topic} PROPERTIES FIXTURES_REQUIRED site LABELS outside TIMEOUT 900
                       ENVIRONMENT "GALLEY=${PROJECT_BINARY_DIR}/bin/galley;GALLEY_SITE=${site}")
endforeach()
