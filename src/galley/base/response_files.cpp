#include "galley/base/response_files.hpp"

#include "galley/base/source_text.hpp"

namespace galley {
namespace {

/// A compiler takes any bytes in a flag, so those that are not text stay as they are.
Texts words_in(const std::string& bytes) {
  const auto decoded = SourceText::decode("", bytes);
  const auto* const source = std::get_if<SourceText>(&decoded);
  return split_shell_words(source != nullptr ? source->text() : bytes);
}

void expand_into(ExpandedFlags& all, const Texts& flags, const fs::path& root, const Texts& open) {
  for (const std::string& flag : flags) {
    std::optional<std::string> text;
    if (flag.starts_with('@') && !is_among(flag, open)) {
      add_once(all.files, flag.substr(1));
      text = try_read_file(root / flag.substr(1));
    }
    if (text) {
      expand_into(all, words_in(*text), root, concat({open, {flag}}));
    } else {
      all.flags.push_back(flag);
    }
  }
}

}  // namespace

ExpandedFlags expand_response_files(const Texts& flags, const fs::path& root) {
  ExpandedFlags all;
  expand_into(all, flags, root, {});
  return all;
}

}  // namespace galley
