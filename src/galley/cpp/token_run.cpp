#include "galley/cpp/token_run.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_set>
#include <utility>

#include "galley/base/scanning.hpp"
#include "galley/base/text.hpp"

namespace galley {
namespace {

bool is_keyword(std::string_view word) {
  static const auto keywords = [] {
    const auto all = split(
        "alignas alignof and asm break case catch class co_await co_return co_yield concept const "
        "const_cast consteval constexpr constinit continue decltype default delete do dynamic_cast "
        "else enum explicit extern false for friend goto if inline mutable namespace new noexcept "
        "not nullptr operator or private protected public register reinterpret_cast requires return "
        "sizeof static static_assert static_cast struct switch template this thread_local throw "
        "true try typedef typeid typename union using virtual volatile while xor",
        ' ');
    return std::unordered_set(all.begin(), all.end());
  }();
  return keywords.contains(word) || is_builtin_type(word);
}

}  // namespace

TokenRun::TokenRun(CppTokens code)
    : tokens_(std::move(code)), partners_(tokens_.size()), is_name_(tokens_.size()) {
  std::iota(partners_.begin(), partners_.end(), std::size_t{0});
  constexpr std::string_view openers = "([{";
  constexpr std::string_view closers = ")]}";
  std::vector<std::size_t> open;
  for (std::size_t at = 0; at < size(); ++at) {
    if (is_word(at)) is_name_[at] = !is_keyword(tokens_[at].text);
    if (tokens_[at].kind != CppToken::Kind::mark) continue;
    const char mark = tokens_[at].text[0];
    if (is_one_of(mark, openers)) open.push_back(at);
    if (!is_one_of(mark, closers)) continue;
    if (open.empty() || tokens_[open.back()].text[0] != openers[closers.find(mark)]) {
      is_balanced_ = false;
      continue;
    }
    std::swap(partners_[at], partners_[open.back()]);
    open.pop_back();
  }
  is_balanced_ = is_balanced_ && open.empty();
}

bool TokenRun::is_glued(std::size_t at) const {
  return at > 0 && at < size() && tokens_[at - 1].span.end == tokens_[at].span.begin;
}

bool TokenRun::starts_line(std::size_t at) const {
  return at == 0 || at >= size() || tokens_[at - 1].last_line < tokens_[at].line;
}

std::size_t TokenRun::step(std::size_t at) const { return std::max(at, partner(at)) + 1; }

std::size_t TokenRun::skip_angles(std::size_t at) const {
  constexpr std::size_t most_steps = 1000;
  const TokenRun& code = *this;
  if (code[at] != "<" || (is_glued(at + 1) && is_among(code[at + 1], {"<", "="}))) return at;
  int depth = 0;
  for (std::size_t i = at, steps = 0; i < size() && steps < most_steps; i = step(i), ++steps) {
    if (code[i] == ";" || partner(i) < i) break;
    const bool is_comparison = code[i] == "<" && code[i + 1] == "=" && is_glued(i + 1);
    depth += (code[i] == "<" && !is_comparison) - (code[i] == ">");
    if (depth == 0) return i + 1;
  }
  return at;
}

bool is_builtin_type(std::string_view word) {
  return is_among(word, {"auto", "bool", "char", "char8_t", "char16_t", "char32_t", "double",
                         "float", "int", "long", "short", "signed", "unsigned", "void", "wchar_t"});
}

bool looks_like_macro(std::string_view word) {
  return word.size() > 2 && std::ranges::all_of(word, is_ascii_word) &&
         std::ranges::none_of(word, [](char c) { return c >= 'a' && c <= 'z'; });
}

}  // namespace galley
