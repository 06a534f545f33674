#include "galley/source/markdown/block_parser.hpp"

#include <md4c.h>

#include <functional>
#include <new>
#include <utility>

#include "galley/base/scanning.hpp"
#include "galley/source/markdown/lines.hpp"

namespace galley {
namespace {

class BlockParser {
 public:
  BlockParser(const SourceText& source, const BlockMask& mask) : source_(source) {
    for (int number = 1; number <= source.line_count(); ++number) {
      const std::string_view line = mask[static_cast<std::size_t>(number)];
      const std::size_t marker_end = line.find('\n');
      if (marker_end != nowhere) add_row(line.substr(0, marker_end), number).is_marker = true;
      if (number < source.line_count() || !line.empty())
        add_row(line.substr(marker_end + 1), number);
    }
  }

  std::vector<Block> run() && {
    MD_PARSER parser{};
    parser.flags = MD_FLAG_NOHTMLSPANS;
    parser.enter_block = [](MD_BLOCKTYPE type, void* detail, void* self) {
      static_cast<BlockParser*>(self)->enter(type, detail);
      return 0;
    };
    parser.leave_block = [](MD_BLOCKTYPE type, void*, void* self) {
      static_cast<BlockParser*>(self)->leave(type);
      return 0;
    };
    parser.enter_span = parser.leave_span = [](MD_SPANTYPE, void*, void*) { return 0; };
    parser.text = [](MD_TEXTTYPE, const MD_CHAR* text, MD_SIZE size, void* self) {
      static_cast<BlockParser*>(self)->add_text({text, size});
      return 0;
    };
    if (md_parse(input_.data(), static_cast<MD_SIZE>(input_.size()), &parser, this) != 0)
      throw std::bad_alloc();
    return std::move(blocks_);
  }

 private:
  using Kind = Block::Kind;

  /// A line of md4c's input.
  struct Row {
    std::size_t offset = 0;
    int line = 0;  ///< Of the source.
    bool is_marker = false;
  };

  /// md4c mistakes a line whose offset has the low byte MD_BLOCK_LI for an empty list item, and
  /// ends the item at the next blank line. Spaces after the previous row keep each row off those.
  Row& add_row(std::string_view text, int line) {
    const std::size_t distance = (MD_BLOCK_LI - input_.size()) % 256;
    if (distance <= text.size()) input_.insert(input_.size() - 1, distance + 2, ' ');
    rows_.push_back({input_.size(), line});
    input_.append(text).push_back('\n');
    return rows_.back();
  }

  void enter(MD_BLOCKTYPE type, void* detail) {
    if (type == MD_BLOCK_DOC) return;
    const bool after_marker = std::exchange(after_marker_, false);
    Block& block = blocks_.emplace_back();
    indentation_.clear();
    in_leaf_ = false;
    if (type == MD_BLOCK_QUOTE) {
      block.kind = Kind::quote;
    } else if (type == MD_BLOCK_UL) {
      block.kind = Kind::list;
      block.list.tight = static_cast<MD_BLOCK_UL_DETAIL*>(detail)->is_tight != 0;
    } else if (type == MD_BLOCK_OL) {
      const auto& list = *static_cast<MD_BLOCK_OL_DETAIL*>(detail);
      block.kind = Kind::list;
      block.list = {true, list.start, list.is_tight != 0};
    } else if (type == MD_BLOCK_LI) {
      block.kind = Kind::item;
    } else if (type == MD_BLOCK_HR) {
      block.kind = Kind::rule;
    } else {
      in_leaf_ = true;
      if (type == MD_BLOCK_HTML) block.kind = Kind::html;
      if (type == MD_BLOCK_H) {
        block.kind = Kind::heading;
        block.level = static_cast<int>(static_cast<MD_BLOCK_H_DETAIL*>(detail)->level);
      }
      if (type != MD_BLOCK_CODE) return;
      const auto& code = *static_cast<MD_BLOCK_CODE_DETAIL*>(detail);
      block.kind = code.fence_char == 0 ? Kind::indented_code : Kind::fence;
      if (block.kind != Kind::fence) return;
      if (code.info.size > 0) move_to(code.info.text);
      if (rows_[row_].is_marker) ++row_;
      block.last_line = rows_[row_].line;
      block.lines = {content_of(source_, block.last_line)};
      block.over_indented = !after_marker && row_ > 0 && rows_[row_ - 1].is_marker;
    }
  }

  void leave(MD_BLOCKTYPE type) {
    in_leaf_ = false;
    after_marker_ = type == MD_BLOCK_H && rows_[row_].is_marker;
    if (after_marker_) blocks_.pop_back();
    if (type == MD_BLOCK_QUOTE || type == MD_BLOCK_UL || type == MD_BLOCK_OL || type == MD_BLOCK_LI)
      blocks_.push_back({Kind::end});
  }

  /// Makes the row that `text` is in the current one, and returns its column.
  std::size_t move_to(const char* text) {
    const auto offset = static_cast<std::size_t>(text - input_.data());
    while (row_ + 1 < rows_.size() && rows_[row_ + 1].offset <= offset) ++row_;
    return offset - rows_[row_].offset;
  }

  void add_text(std::string_view text) {
    // md4c reports no paragraph around the text of a tight list's item.
    if (!in_leaf_) enter(MD_BLOCK_P, nullptr);
    Block& block = blocks_.back();
    const bool in_input =
        !std::less<>()(text.data(), input_.data()) && std::less<>()(text.data(), &input_.back());
    if (block.kind == Kind::fence) {
      if (in_input || text != "\n") return;
      block.last_line = rows_[++row_].line;
      block.closed = rows_[row_].is_marker;
    } else if (in_input) {
      add_line(block, move_to(text.data()));
    } else if (text != "\n") {
      indentation_ += text;
    } else if (block.kind == Kind::indented_code) {
      if (code_line_.empty()) indentation_.clear();
      // A line that has a marker comes twice.
      if (!rows_[row_].is_marker) block.code += indentation_ + code_line_ + "\n";
      indentation_.clear();
      code_line_.clear();
    }
  }

  void add_line(Block& block, std::size_t column) {
    const int number = rows_[row_].line;
    if (std::exchange(block.last_line, number) != number) {
      const Span line = source_.line_span(number);
      const LinePrefix prefix = read_prefix(source_.slice(line));
      // The mask has the source's columns up to the content, or up to a footnote's mark.
      const std::size_t same = prefix.footnote.size() > 0 ? prefix.footnote.begin : prefix.size;
      block.lines.push_back({line.begin + (column > same ? prefix.size : column), line.end});
      if (block.kind == Kind::html && block.lines.size() == 1)
        block.over_indented = indentation_.size() >= code_indent;
    }
    if (block.kind == Kind::indented_code) code_line_ = source_.slice(block.lines.back());
  }

  const SourceText& source_;
  std::string input_ = "\n";
  std::vector<Row> rows_;
  std::vector<Block> blocks_;
  std::size_t row_ = 0;  ///< The last one that md4c reported.
  bool in_leaf_ = false;
  bool after_marker_ = false;
  std::string indentation_;  ///< md4c makes it up, as it does line ends.
  std::string code_line_;
};

}  // namespace

std::vector<Block> parse_blocks(const SourceText& source, const BlockMask& mask) {
  return BlockParser(source, mask).run();
}

}  // namespace galley
