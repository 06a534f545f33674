#include "galley/source/markdown/look_alikes.hpp"

#include <algorithm>
#include <initializer_list>
#include <optional>

#include "galley/base/scanning.hpp"
#include "galley/base/text.hpp"
#include "galley/source/markdown/inline_scan.hpp"

namespace galley {
namespace {

/// Reads a text backwards.
struct Rewinder {
  std::string_view text;

  bool take(std::initializer_list<std::string_view> marks) {
    for (const std::string_view mark : marks) {
      if (text.ends_with(mark)) {
        text.remove_suffix(mark.size());
        return true;
      }
    }
    return false;
  }

  void skip_spaces() {
    while (take({" ", "\t", no_break_space, "\u3000"})) {
    }
  }

  /// Also over one line end, and the quote marks after it.
  void skip_gap() {
    const Rewinder start = *this;
    while (take({" ", "\t", ">"})) {
    }
    if (!take({"\n"})) *this = start;
    skip_spaces();
  }
};

/// Whether a `[` shortly before the end of `text` is still open.
bool has_open_bracket(std::string_view text) {
  constexpr std::size_t reach = 40;
  text.remove_prefix(text.size() - std::min(text.size(), reach));
  return byte_at(text, text.find_last_of("[]\n`")) == '[';
}

/// Where the look of a claim starts, if the `=` that follows `before` is part of one.
std::optional<std::size_t> look_alike_start(std::string_view before) {
  Rewinder back{before};
  back.take({"\\"});
  back.take({"<"});
  back.skip_gap();
  const bool round = back.take({"(", "（"});
  const bool curly = !round && back.take({"{", "｛"});
  if (!round && !curly && !back.take({"["})) return std::nullopt;
  back.take({"\\"});
  const std::size_t opener = back.text.size();
  if (round || curly) back.skip_gap();
  if (curly && back.take({"\\href", "\\url"})) return back.text.size();
  if (!round && back.text.size() != opener) return std::nullopt;
  if (back.take({"]", "】", "］", "〕", "〗"})) return back.text.size();
  if (!round && !curly && back.take({")"})) return back.text.size();
  const bool glued = back.text.size() == opener;
  if (round && glued && (back.take({"}"}) || has_open_bracket(back.text))) return opener;
  return std::nullopt;
}

std::string hint_for(std::string_view text, Span found) {
  const std::string_view written = part_of(text, found);
  if (written.starts_with("\\href")) {
    return "`\\href{=EXPRESSION}{TEXT}` works in a formula, whose `$` signs touch what they enclose";
  }
  if (written != "](=")
    return "write `[TEXT](=EXPRESSION)`, in ASCII, with nothing between `]` and `(=`";
  const std::string_view line = text.substr(0, text.find('\n', found.end));
  if (!expression_after(line, found.begin)) return "a `)` or a closing quote is missing";
  return "a claim needs its `[`, and is read in Markdown text only: not in an HTML block, another "
         "claim or a link's title; in a formula, write `\\href{=EXPRESSION}{TEXT}`";
}

/// A link whose `=` comes from a definition or an entity, and so is not found in the text.
void refuse_claim_as_destination(ParseState& state, Link& link) {
  const std::string_view destination = trim(link.destination);
  if (!destination.starts_with('=') && !destination.starts_with("＝")) return;
  link.kind = Link::Kind::broken;
  const std::string_view written = state.page.source.slice(link.span);
  if (written.ends_with(')') && (contains(written, '=') || contains(written, "＝"))) return;
  state.error(link.span, "claim-malformed", "this looks like a claim, but cannot be checked",
              {"write `[TEXT](=EXPRESSION)`, with the expression in place"});
}

}  // namespace

void report_look_alikes(ParseState& state) {
  for (Link& link : state.page.links) refuse_claim_as_destination(state, link);
  const std::string_view text = state.page.source.text();
  std::ranges::sort(state.exempt, [](Span a, Span b) { return a.begin < b.begin; });
  auto exempt = state.exempt.begin();
  std::size_t exempt_end = 0;
  for (std::size_t at = 0; at < text.size() && !state.at_fault_limit(); ++at) {
    const bool wide = text[at] == '\xEF' && has_at(text, at, "＝");
    if (text[at] != '=' && !wide) continue;
    for (; exempt != state.exempt.end() && exempt->begin <= at; ++exempt) {
      exempt_end = std::max(exempt_end, exempt->end);
    }
    if (at < exempt_end) continue;
    if (const auto start = look_alike_start(text.substr(0, at))) {
      const Span found{*start, at + (wide ? 3 : 1)};
      state.error(found, "claim-malformed", "this looks like a claim, but cannot be checked",
                  {hint_for(text, found), "to show such text as it is, put it in `code`"});
    }
  }
}

}  // namespace galley
