#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "galley/base/diagnostic.hpp"
#include "galley/toolchain/builder.hpp"

// A book's flags can define any macro, such as `N`, and Galley's own code and doctest are compiled
// with those flags. So the preprocessor is asked which macros they come to, however they are spelt,
// and those are undefined while Galley's code is read.

namespace galley {

/// Reads the output of `-E -dD` for an empty source, and adds the files that the flags include to
/// `inputs`. Reserved names, and the macros of system headers, are left out.
AuthorMacros parse_author_macros(std::string_view preprocessed, Inputs& inputs);

/// Whether a macro changes doctest, and is left visible so that it can.
bool configures_doctest(std::string_view name);

/// Includes one of Galley's files under book/, and then reads `more`, out of the macros' reach.
std::string own_code(const Compiler& compiler, std::string_view file, std::string_view more = {});
/// Compiles or precompiles such a file in the same way.
CompileJob own_code_job(const Compiler& compiler, std::string_view file,
                        std::vector<std::string> flags_after = {});

/// Names the flag, if one of the macros stands at the place's column.
std::optional<std::string> macro_note(const Compiler& compiler, const Location& place);

}  // namespace galley
