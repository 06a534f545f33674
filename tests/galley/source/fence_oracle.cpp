#include "fence_oracle.hpp"

#include <cmark-gfm.h>
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <vector>

#include "galley/base/text.hpp"
#include "galley/source/markdown/page.hpp"

namespace galley::testing {
namespace {

using TextLines = std::vector<std::string>;

class MarkdownGenerator {
 public:
  explicit MarkdownGenerator(const std::function<std::size_t(std::size_t)>& choose)
      : choose_(choose) {}

  std::string document() {
    std::string text = "# No front matter\n";
    for (std::string& line : blocks(0)) {
      const std::size_t slip = choose_(40);
      if (slip == 1) continue;
      if (slip == 2) line.insert(0, pick({" ", "  ", "    ", "\t", "> ", "- ", "2. "}));
      if (slip == 3) line.erase(0, 1 + choose_(4));
      // cmark-gfm takes a line of spaces or tabs for the content of an empty list item.
      if (trim(line).empty()) line.clear();
      text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
    }
    return text;
  }

 private:
  std::string pick(const TextLines& options) { return options[choose_(options.size())]; }

  /// A line that would start or end a block, if it stood elsewhere.
  std::string stray_line() {
    return pick({"f();", "", "  g();", "~~~~~", "```", "```cpp", "<script>", "</script>", "<!--",
                 "-->", "<div>", "- a", "> a", "# a", "---", "*a* [b] `c`", "$$"});
  }

  TextLines between(const std::string& first, const std::string& last) {
    TextLines lines{first};
    for (std::size_t count = choose_(3); count > 0; --count) lines.push_back(stray_line());
    lines.push_back(last);
    return lines;
  }

  static TextLines prefixed(TextLines lines, const std::string& first, const std::string& others) {
    for (std::size_t i = 0; i < lines.size(); ++i) lines[i].insert(0, i == 0 ? first : others);
    return lines;
  }

  TextLines block(int depth) {
    switch (choose_(depth < 3 ? 9 : 6)) {
      case 0:
        return {pick({"text", "# title", "***", "===", "<b>a</b> b", "<preview>"})};
      case 1:
        return prefixed(between(stray_line(), "code"), "    ", "    ");
      case 2: {
        const std::size_t kind = choose_(5);
        return between(TextLines{"<div>", "<!--", "<pre>", "<?a", "<x-y>"}[kind],
                       TextLines{"</div>", "-->", "</pre>", "?>", "</x-y>"}[kind]);
      }
      case 6:
        return prefixed(blocks(depth + 1), pick({"> ", ">", " > "}), "> ");
      case 7:
      case 8: {
        const std::string mark = pick({"- ", "* ", "1. ", "10) ", "-   "});
        return prefixed(blocks(depth + 1), mark, std::string(mark.size(), ' '));
      }
      default: {
        const std::string run = pick({"```", "````", "~~~", "~~~~~~"});
        const std::string indent(choose_(6) == 1 ? 2 : 0, ' ');
        const std::string opening = run + pick({"cpp", "", " text"});
        return prefixed(between(opening, pick({run, run, run, run + "\t", "open"})), indent,
                        indent);
      }
    }
  }

  TextLines blocks(int depth) {
    TextLines lines;
    for (std::size_t count = 1 + choose_(depth == 0 ? 6 : 3); count > 0; --count) {
      for (std::string& line : block(depth)) lines.push_back(std::move(line));
      if (count > 1 && choose_(4) != 1) lines.emplace_back();
    }
    return lines;
  }

  const std::function<std::size_t(std::size_t)>& choose_;
};

/// Galley keeps a tab whole where cmark-gfm splits it into spaces, so indentation is left out.
std::string describe_code(std::string_view language, std::string_view code, bool open) {
  std::string text = fmt::format("[{}]{}", language, open ? " open" : "");
  for (const std::string_view line : split_lines(code)) text += fmt::format("|{}", trim(line));
  return text;
}

std::string_view without_marks(std::string_view line) {
  return trim(line.substr(std::min(line.find_first_not_of(" \t>-*0123456789.)"), line.size())));
}

bool is_fence_line(std::string_view text) {
  return text.starts_with("```") || text.starts_with("~~~");
}

bool is_closing_line(std::string_view text, std::string_view run) {
  return text.starts_with(run) && text.find_first_not_of(run.front()) == std::string_view::npos;
}

bool is_raw_html(std::string_view text) {
  return text.starts_with("<!--") || text.starts_with("<?") || text == "<pre>" ||
         text == "<script>";
}

/// cmark-gfm's code blocks, and the first line at which Galley may rightly read otherwise.
class CmarkReading {
 public:
  explicit CmarkReading(const std::string& markdown) : lines_(split_lines(markdown)) {
    cmark_node* root = cmark_parse_document(markdown.data(), markdown.size(), 0);
    visit(root);
    cmark_node_free(root);
    // The lines of a formula start no block.
    for (int number = 1, opening = 0; number <= std::ssize(lines_); ++number) {
      if (line(number).empty()) opening = 0;
      if (!line(number).ends_with("$$")) continue;
      if (opening != 0) allow_from(opening);
      opening = number;
    }
  }

  std::map<int, std::string> blocks;
  std::set<int> fences;
  int lenient_from = 1 << 30;

 private:
  [[nodiscard]] std::string_view line(int number) const {
    const auto index = static_cast<std::size_t>(number - 1);
    return index < lines_.size() ? lines_[index] : "";
  }
  void allow_from(int number) { lenient_from = std::min(lenient_from, number); }

  void visit(cmark_node* node) {
    const cmark_node_type type = cmark_node_get_type(node);
    const int first = cmark_node_get_start_line(node);
    // A closing line that is indented too little starts a block of its own.
    if (first == last_closing_line_) allow_from(*fences.rbegin());
    if (type == CMARK_NODE_CODE_BLOCK) return visit_code(node, first);
    if (type == CMARK_NODE_HTML_BLOCK) return visit_html(node, first);
    if (type == CMARK_NODE_PARAGRAPH || type == CMARK_NODE_HEADING) {
      for (int number = first; number <= cmark_node_get_end_line(node); ++number) {
        if (is_fence_line(without_marks(line(number)))) allow_from(number);
      }
      after_text_ = cmark_node_get_end_line(node) + 1;
      return;
    }
    // md4c lets an empty item go on past a blank line, unless it is the first of its list.
    if (type == CMARK_NODE_ITEM && cmark_node_first_child(node) == nullptr &&
        cmark_node_previous(node) != nullptr)
      allow_from(first);
    // md4c ignores the indentation of a list on a quote's first line.
    cmark_node* list = type == CMARK_NODE_BLOCK_QUOTE ? cmark_node_first_child(node) : nullptr;
    if (cmark_node_get_type(list) == CMARK_NODE_LIST && cmark_node_get_start_line(list) == first &&
        cmark_node_get_start_column(list) > cmark_node_get_start_column(node) + 2) {
      allow_from(first);
    }
    for (cmark_node* child = cmark_node_first_child(node); child; child = cmark_node_next(child))
      visit(child);
  }

  void visit_html(cmark_node* node, int first) {
    const auto lines = split_lines(cmark_node_get_literal(node));
    const std::string_view opening = trim(lines.front());
    after_verbatim_ = first + static_cast<int>(lines.size());
    if (opening == "<pre>" || opening == "<script>") {
      // It runs to its own end tag.
      if (!lines.back().ends_with(fmt::format("</{}", opening.substr(1)))) allow_from(first);
    }
    if (is_raw_html(opening)) return;
    // CommonMark has a lone tag continue the paragraph of a quote or item; cmark-gfm does not.
    if (first == after_text_ && !opening.ends_with("div>")) allow_from(first);
    for (const std::string_view inside : lines) {
      if (is_fence_line(without_marks(inside)) || is_raw_html(without_marks(inside)))
        allow_from(first);
    }
  }

  void visit_code(cmark_node* node, int first) {
    int length = 0;
    int offset = 0;
    char character = 0;
    const std::string_view code = cmark_node_get_literal(node);
    bool open = false;
    if (cmark_node_get_fenced(node, &length, &offset, &character) != 0) {
      fences.insert(first);
      const std::string run(static_cast<std::size_t>(length), character);
      const auto body = split_lines(code);
      for (const std::string_view inside : body) {
        if (is_closing_line(trim(inside), run)) allow_from(first);
        if (!trim(inside).starts_with(run)) continue;
        // Galley takes another opening line as a sign that this fence was left open.
        if (inside.starts_with(run))
          open = true;
        else
          allow_from(first);
      }
      const int after = first + static_cast<int>(body.size()) + 1;
      const std::string_view next = line(after);
      const bool closed = is_closing_line(
          trim(next.substr(std::min(next.find_first_not_of(" \t>"), next.size()))), run);
      if (closed) last_closing_line_ = after;
      if (!closed) after_verbatim_ = after;
      open = open || !closed;
    } else if (first == after_verbatim_) {
      allow_from(first);  // md4c 0.4 takes it for a paragraph.
    }
    blocks[first] = describe_code(cmark_node_get_fence_info(node), code, open);
  }

  std::vector<std::string_view> lines_;
  int last_closing_line_ = 0;
  int after_text_ = 0;
  int after_verbatim_ = 0;  ///< The line after the last HTML block or open fence.
};

void collect_code(const Chapter& chapter, const Diagnostics& faults, const Node& node,
                  std::map<int, std::string>& blocks) {
  const int line = chapter.original().source.line_of(node.span.begin);
  const bool open = std::any_of(faults.begin(), faults.end(), [&](const Diagnostic& fault) {
    return fault.code == "unclosed-fence" && fault.location.line == line;
  });
  if (const auto* block = node.as<node::CodeBlock>())
    blocks[line] = describe_code(block->language, block->code, open);
  if (const auto* slot = node.as<node::SnippetSlot>())
    blocks[line] = describe_code("cpp", chapter.snippets.at(slot->index).code.text(), open);
  for (const Node& child : node.children) collect_code(chapter, faults, child, blocks);
}

}  // namespace

std::string generate_markdown(const std::function<std::size_t(std::size_t)>& choose) {
  return MarkdownGenerator(choose).document();
}

CodeBlockLists list_code_blocks(const std::string& markdown) {
  const CmarkReading cmark(markdown);
  Book book;
  Chapter chapter;
  add_page(book, chapter, std::get<SourceText>(SourceText::decode("a.md", markdown)), "en",
           book.diagnostics);
  std::map<int, std::string> blocks;
  collect_code(chapter, book.diagnostics, chapter.original().root, blocks);

  const auto list = [&](const std::map<int, std::string>& found) {
    std::string text;
    for (const auto& [line, block] : found) {
      if (line < cmark.lenient_from) text += fmt::format("{}: {}\n", line, block);
    }
    return text;
  };
  const auto compared =
      std::distance(cmark.fences.begin(), cmark.fences.lower_bound(cmark.lenient_from));
  return {list(blocks), list(cmark.blocks), static_cast<std::size_t>(compared)};
}

}  // namespace galley::testing
