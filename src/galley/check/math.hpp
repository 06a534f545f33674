#pragma once

#include "galley/base/diagnostic.hpp"
#include "galley/model/book.hpp"
#include "galley/typeset/typesetting.hpp"

namespace galley {

/// Reports each formula of the checked chapters that could not be typeset.
Diagnostics check_math(const Book& book, const Typesetting& typesetting);

}  // namespace galley
