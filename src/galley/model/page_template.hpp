#pragma once

#include <map>
#include <string>
#include <string_view>

#include "galley/model/interface_words.hpp"

namespace galley {

using TemplateFields = std::map<std::string, std::string>;

/// Reads a file of some stage's assets, and replaces {{word:key}} by a word, {{name}} by a field,
/// escaped, and {{raw:name}} by a field as it is. Fields are not searched for further names.
std::string fill_template(std::string_view resource_name, const InterfaceWords& words,
                          const TemplateFields& fields);

}  // namespace galley
