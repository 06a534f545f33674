#pragma once

#include <string>
#include <string_view>

#include "galley/base/files.hpp"
#include "galley/model/book.hpp"

namespace galley::testing {

/// Loads these files, with PATH from their folder.
Book load_files(const FileSet& files, const std::string& path = "");
/// Loads a lone file, a.md.
Book load_text(std::string_view markdown);
const Page& first_page(const Book& book);

/// A page's tree on one line: `p(Some em(text))`.
std::string outline(const Page& page);
/// The outline of a lone file, then its faults if it has any: `p(…) !3:broken-link`.
std::string outline_of(std::string_view markdown);
/// The faults of a lone file.
std::string faults_of(std::string_view markdown);
/// What loading these files throws.
Diagnostics refusal_of(const FileSet& files, const std::string& path = "");

}  // namespace galley::testing
