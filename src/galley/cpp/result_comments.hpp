#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "galley/cpp/piece.hpp"
#include "galley/model/result_comment.hpp"

namespace galley {

/// The lines that are said not to compile. Those that are commented out lose their `//` in `text`.
std::vector<ResultComment> read_refused_lines(std::string& text);

/// The other comments that state a result, each with the piece that it follows.
std::vector<ResultComment> read_result_comments(std::string_view text,
                                                const std::vector<Piece>& pieces);

}  // namespace galley
