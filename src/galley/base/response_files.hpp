#pragma once

#include "galley/base/files.hpp"
#include "galley/base/text.hpp"

namespace galley {

struct ExpandedFlags {
  Texts flags;
  Texts files;  ///< Each that was named, even if it could not be read.
};

/// Replaces each `@FILE` with the words in it, which may name other files. One that is missing or
/// names itself stays, for the compiler to refuse.
ExpandedFlags expand_response_files(const Texts& flags, const fs::path& root);

}  // namespace galley
