#pragma once

#include <set>
#include <string>

#include "galley/base/diagnostic.hpp"

namespace galley {

/// The texts that a figure or lab looked up in the book's strings, in its original and in one
/// translation. A text that only the translation has is the translator's own.
struct ShownWords {
  Location location;
  std::string language;
  std::set<std::string> in_original;
  std::set<std::string> in_translation;
};

}  // namespace galley
