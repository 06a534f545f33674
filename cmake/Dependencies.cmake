# The libraries that Galley links. scripts/packages.txt names the Debian package of each.
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)

find_package(CLI11 REQUIRED)
find_package(doctest REQUIRED)
find_package(fmt REQUIRED)
find_package(Iconv REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(tomlplusplus REQUIRED)

pkg_check_modules(gmpxx REQUIRED IMPORTED_TARGET gmpxx)
pkg_check_modules(md4c REQUIRED IMPORTED_TARGET md4c)
pkg_check_modules(md4c_html REQUIRED IMPORTED_TARGET md4c-html)
pkg_check_modules(minizip REQUIRED IMPORTED_TARGET minizip)
pkg_check_modules(png REQUIRED IMPORTED_TARGET libpng)
pkg_check_modules(re2 REQUIRED IMPORTED_TARGET re2)
pkg_check_modules(seccomp REQUIRED IMPORTED_TARGET libseccomp>=2.5)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

# btparse has neither a CMake package nor a .pc file. Its header is in the compiler's own path.
find_library(GALLEY_BTPARSE btparse REQUIRED)
add_library(btparse::btparse UNKNOWN IMPORTED)
set_target_properties(btparse::btparse PROPERTIES IMPORTED_LOCATION "${GALLEY_BTPARSE}")

# cpp-httplib comes with a CMake package or with a .pc file, depending on what installed it.
find_package(httplib CONFIG QUIET)
if(NOT TARGET httplib::httplib)
  pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
  add_library(httplib::httplib ALIAS PkgConfig::httplib)
  # The .pc file calls OpenSSL private, but inline functions of the header use it.
  if("-DCPPHTTPLIB_OPENSSL_SUPPORT" IN_LIST httplib_CFLAGS_OTHER)
    pkg_check_modules(openssl REQUIRED IMPORTED_TARGET openssl)
    target_link_libraries(PkgConfig::httplib INTERFACE PkgConfig::openssl)
  endif()
endif()
