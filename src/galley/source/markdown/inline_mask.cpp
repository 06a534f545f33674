#include "galley/source/markdown/inline_mask.hpp"

#include <utf8proc.h>

#include <algorithm>

#include "galley/base/scanning.hpp"
#include "galley/base/text.hpp"

namespace galley {
namespace {

/// Punctuation that means nothing to md4c.
constexpr char inert_mark = ',';

void fill(std::string& mask, Span span) {
  mask.replace(span.begin, span.size(), span.size(), inert_mark);
}

bool is_punctuation(char32_t character) {
  if (character < 128) return is_escapable(static_cast<char>(character));
  const utf8proc_category_t category = utf8proc_category(static_cast<int>(character));
  return category >= UTF8PROC_CATEGORY_PC && category <= UTF8PROC_CATEGORY_PO;
}

/// CommonMark wants a space beside a run of `*` that has punctuation on its other side, and
/// Chinese has no spaces. There, and beside an atom, the letter is masked as punctuation too.
void free_emphasis(std::string& mask, std::vector<bool>& masked, Span run) {
  const CodePoint before = code_point_before(mask, run.begin);
  const CodePoint after = code_point_at(mask, run.end);
  if (before.size == 0 || after.size == 0 || is_space(before.value) || is_space(after.value))
    return;
  const bool concerned =
      is_cjk(before.value) || is_cjk(after.value) || masked[run.begin - 1] || masked[run.end];
  if (!concerned || is_punctuation(before.value) == is_punctuation(after.value)) return;
  const Span letter = is_punctuation(before.value) ? Span{run.end, run.end + after.size}
                                                   : Span{run.begin - before.size, run.begin};
  fill(mask, letter);
  std::fill_n(masked.begin() + static_cast<std::ptrdiff_t>(letter.begin), letter.size(), true);
}

/// Masks what would start a block, were md4c to find it at the start of a line.
void mask_line_start(std::string& mask, std::size_t line_end) {
  const std::size_t at = mask.find_first_not_of(" \t", line_end + 1);
  const char first = byte_at(mask, at);
  const std::size_t after = at == nowhere ? nowhere : at + run_length(mask, at);
  const bool bare_run =
      is_one_of(first, "*_") && (after == mask.size() || is_one_of(mask[after], " \t\n"));
  if (first == '\n') {
    mask[line_end] = ' ';
  } else if (is_one_of(first, "#>-+=") || bare_run) {
    fill(mask, {at, after});
  } else if (is_ascii_digit(first)) {
    mask[at] = 'x';
  }
}

}  // namespace

std::string mask_inlines(std::string_view text, const InlineScan& scan) {
  std::string mask(text);
  std::vector<bool> masked(text.size());
  for (const Atom& atom : scan.atoms) {
    fill(mask, atom.span);
    std::fill_n(masked.begin() + static_cast<std::ptrdiff_t>(atom.span.begin), atom.span.size(),
                true);
  }
  std::vector<Span> runs;
  for (std::size_t at = 0; at < mask.size(); ++at) {
    const char c = mask[at];
    if (c == '\\' && is_escapable(byte_at(mask, at + 1))) {
      ++at;
    } else if (const auto link = c == ']' ? scan.link_ends.find(at) : scan.link_ends.end();
               link != scan.link_ends.end()) {
      at = link->second - 1;
    } else if (c == '`' || c == '<' || c == '\0' || (c == '(' && byte_at(mask, at - 1) == ']')) {
      mask[at] = inert_mark;
    } else if (c == '\n') {
      mask_line_start(mask, at);
    } else if (c == '*' || c == '~') {
      const Span run{at, at + run_length(mask, at)};
      // Before a number, a claim or a formula, one tilde means "about".
      const char next = byte_at(text, run.end);
      const bool about = is_ascii_digit(next) || is_one_of(next, "$[") ||
                         (is_one_of(next, ".-+") && is_ascii_digit(byte_at(text, run.end + 1)));
      if (c == '~' && (run.size() > 2 || (run.size() == 1 && about)))
        fill(mask, run);
      else
        runs.push_back(run);
      at = run.end - 1;
    }
  }
  // A masked letter can stand between two runs, so the change spreads both ways.
  for (const Span run : runs) free_emphasis(mask, masked, run);
  std::for_each(runs.rbegin(), runs.rend(), [&](Span run) { free_emphasis(mask, masked, run); });
  return mask;
}

}  // namespace galley
