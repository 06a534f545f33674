#pragma once

#include <string_view>

#include "galley/model/result_comment.hpp"

namespace galley {

/// Reads the part `span` of `text` as a literal, else as bare words. A full stop or semicolon after
/// a literal is not part of it.
StatedValue read_stated_value(std::string_view text, Span span);

}  // namespace galley
