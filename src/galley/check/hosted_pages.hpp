#pragma once

#include <set>
#include <string>

#include "galley/model/book.hpp"

namespace galley {

/// The files that have no claim, and so were not written for Galley. None in a book.
std::set<std::string> files_without_claims(const Book& book);

/// Takes out what is said of markup that only the pages' own generator has to understand.
/// Under `--strict`, nothing.
void leave_markup_to_host(const Book& book, Diagnostics& diagnostics);

}  // namespace galley
