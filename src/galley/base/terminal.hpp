#pragma once

#include <string>
#include <string_view>

namespace galley {

/// The size of the escape sequence, such as a colour code, that starts `text`; 0 if there is none.
std::size_t escape_sequence_size(std::string_view text);

/// The lines as a terminal leaves them: after a carriage return or a backspace, text is written
/// over what was there. Lines that move no cursor are kept byte for byte.
std::string as_on_screen(std::string_view output);

}  // namespace galley
