#pragma once

// What was compiled when Galley was, and can be used in place of a book's own.

#include <optional>
#include <string_view>

#include "galley/toolchain/builder.hpp"

namespace galley {

/// The object `name` in that folder of Galley's, if it can be linked with this compiler's code.
std::optional<Product> prebuilt_object(Builder& builder, const Compiler& compiler,
                                       std::string_view folder, std::string_view name);
bool can_link_prebuilt(const Compiler& compiler, std::string_view folder);

/// "prelude.hpp" or "lab/prelude.hpp", precompiled, if this compiler would make the same one now.
std::optional<Product> prebuilt_prelude(Builder& builder, const Compiler& compiler,
                                        const fs::path& name,
                                        const fs::path& preludes = compiled_resource("prelude"));

}  // namespace galley
