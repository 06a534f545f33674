#pragma once

#include <string>

#include "galley/render/edition.hpp"

namespace galley {

/// What a link sets in a lab, in the words on its controls: "Speed: 12 m/s, Rule: substeps". Empty
/// for any other link.
std::string lab_settings_text(const Edition& edition, const Link& link);

}  // namespace galley
