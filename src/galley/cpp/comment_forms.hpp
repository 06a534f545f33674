#pragma once

#include <optional>
#include <string_view>

#include "galley/model/result_comment.hpp"

namespace galley {

/// What the words `body` of a comment in `text` say, if all of them have the form of a result.
/// Where the comment stands is not looked at.
std::optional<ResultComment> read_comment_form(std::string_view text, Span body);

/// Whether a comment's words say that a line does not compile.
bool says_refused(std::string_view words);

}  // namespace galley
