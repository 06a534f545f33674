# One library for each room; docs/architecture.md says what each may include. Files in its `assets`
# folder are found at run time as resource("<room>/<file>").
function(galley_add_stage name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${name}/*.cpp")
  list(FILTER sources EXCLUDE REGEX "/${name}/(assets/|module/|main\\.cpp$)")
  add_library(galley_${name} STATIC ${sources})
  target_include_directories(galley_${name} PUBLIC "${PROJECT_SOURCE_DIR}/src")
  target_link_libraries(galley_${name} PUBLIC ${ARGN})
  galley_add_resources(${name} ${name}/assets *)
endfunction()

galley_add_stage(base fmt::fmt Iconv::Iconv Threads::Threads PkgConfig::md4c_html PkgConfig::seccomp PkgConfig::utf8proc PkgConfig::xxhash)
galley_add_stage(value galley_base PkgConfig::gmpxx)
galley_add_stage(model galley_value)
galley_add_stage(cpp galley_model)
galley_add_stage(inputs galley_base)
galley_add_stage(tangle galley_cpp PkgConfig::minizip)
galley_add_stage(source galley_tangle btparse::btparse PkgConfig::md4c tomlplusplus::tomlplusplus nlohmann_json::nlohmann_json)
galley_add_stage(toolchain galley_model galley_inputs)
galley_add_stage(run galley_toolchain galley_tangle PkgConfig::png)
galley_add_stage(api galley_model galley_cpp pugixml::pugixml)
galley_add_stage(typeset galley_api)
galley_add_stage(check galley_typeset PkgConfig::re2)
galley_add_stage(figure galley_model galley_inputs pugixml::pugixml)
galley_add_stage(lab galley_check galley_run nlohmann_json::nlohmann_json)
galley_add_stage(render galley_check galley_figure galley_lab)
galley_add_stage(report galley_check)
galley_add_stage(serve galley_base ${CMAKE_DL_LIBS})
galley_add_stage(cli galley_source galley_run galley_render galley_report galley_serve CLI11::CLI11)

set_property(SOURCE base/version.cpp PROPERTY COMPILE_DEFINITIONS
             GALLEY_VERSION="${PROJECT_VERSION}")

# serve/http_server.hpp says why this is no part of the program.
add_library(galley_http MODULE serve/module/httplib_server.cpp)
target_include_directories(galley_http PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(galley_http PRIVATE httplib::httplib Threads::Threads)
set_target_properties(galley_http PROPERTIES PREFIX "" OUTPUT_NAME http
                      LIBRARY_OUTPUT_DIRECTORY "$<1:${GALLEY_LIB_DIR}>")
# A parent project may give its libraries other names, but this one is loaded by its name.
foreach(config IN LISTS CMAKE_BUILD_TYPE CMAKE_CONFIGURATION_TYPES)
  string(TOUPPER "${config}" config)
  set_property(TARGET galley_http PROPERTY ${config}_POSTFIX "")
endforeach()

add_executable(galley cli/main.cpp)
add_executable(Galley::galley ALIAS galley)
target_link_libraries(galley PRIVATE galley_cli)
target_link_options(galley PRIVATE LINKER:--build-id)
set_target_properties(galley PROPERTIES RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/bin>")
add_dependencies(galley galley_resources galley_http)
