#include "galley/source/markdown/tables.hpp"

#include <fmt/format.h>

#include "galley/base/scanning.hpp"
#include "galley/base/text.hpp"
#include "galley/model/limits.hpp"
#include "galley/source/markdown/inline_scan.hpp"
#include "galley/source/markdown/inlines.hpp"
#include "galley/source/markdown/lines.hpp"

namespace galley {
namespace {

using Align = node::Cell::Align;

/// The cells of a row, as spans of the source. A `|` inside one of `atoms` parts nothing.
std::vector<Span> split_row(const SourceText& source, Span row, const std::vector<Atom>& atoms) {
  const std::string_view text = source.slice(row);
  std::vector<Span> cells;
  std::size_t begin = 0;
  auto atom = atoms.begin();
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (atom != atoms.end() && atom->span.begin <= at) {
      at = (atom++)->span.end - 1;
    } else if (text[at] == '|' && byte_at(text, at - 1) != '\\') {
      if (at > 0) cells.push_back({row.begin + begin, row.begin + at});
      begin = at + 1;
    }
  }
  if (begin < text.size()) cells.push_back({row.begin + begin, row.end});
  return cells;
}

/// Only a row that seems too long is read again, with the pipes of claims, code and math intact.
std::vector<Span> cells_of(const SourceText& source, Span line, std::size_t columns) {
  const Span row = trimmed(source.text(), line);
  std::vector<Atom> atoms = scan_inlines(source.slice(row)).atoms;
  if (split_row(source, row, {}).size() <= columns) {
    std::erase_if(atoms, [&](const Atom& atom) {
      const std::string_view text = part_of(source.slice(row), atom.inner);
      return atom.kind != Atom::Kind::claim || contains(text, '|');
    });
  }
  return split_row(source, row, atoms);
}

std::vector<Align> read_alignments(const SourceText& source, Span line) {
  std::vector<Align> alignments;
  for (const Span cell : split_row(source, trimmed(source.text(), line), {})) {
    const std::string_view text = source.slice(trimmed(source.text(), cell));
    const bool left = text.starts_with(':');
    alignments.push_back(text.ends_with(':') ? (left ? Align::centre : Align::right)
                                             : (left ? Align::left : Align::none));
  }
  return alignments;
}

Node read_row(ParseState& state, Span line, const std::vector<Align>& alignments) {
  const SourceText& source = state.page.source;
  const std::size_t columns = alignments.size();
  std::vector<Span> cells = cells_of(source, line, columns);
  while (cells.size() > columns && trimmed(source.text(), cells.back()).size() == 0)
    cells.pop_back();
  if (cells.size() > columns) {
    const Span surplus = trimmed(source.text(), {cells[columns].begin, cells.back().end});
    state.error(surplus, "surplus-cell",
                fmt::format("this row has {}, but the table has {}", count_of(cells.size(), "cell"),
                            count_of(columns, "column")),
                {"each column needs a `---` under its heading; for a `|` in a cell, write `\\|`"});
    state.exempt.push_back(line);
  }
  cells.resize(columns, {line.end, line.end});
  Node row{node::Row{}, line, {}};
  for (std::size_t column = 0; column < columns; ++column) {
    const Span cell = trimmed(source.text(), cells[column]);
    row.children.push_back({node::Cell{alignments[column]}, cell,
                            read_inlines(state, unescaped(excerpt_of(source, cell), '|'))});
  }
  return row;
}

}  // namespace

bool starts_table(const SourceText& source, std::span<const Span> lines) {
  return lines.size() >= 2 && is_delimiter_row(source.slice(lines[1])) &&
         contains(source.slice(lines[0]), '|');
}

Node read_markdown_table(ParseState& state, std::span<const Span> lines) {
  const std::vector<Align> alignments = read_alignments(state.page.source, lines[1]);
  Node table{node::Table{}, {lines.front().begin, lines.back().end}, {}};
  // Short rows are filled up, so the size of the text alone does not bound that of the table.
  if (alignments.size() > max_table_columns ||
      alignments.size() * lines.size() > 4 * table.span.size() + max_table_columns) {
    state.error(lines[1], "too-large",
                fmt::format("this table has more than {} columns, or hardly any cells in its rows",
                            max_table_columns));
    state.exempt.push_back(table.span);
    return {node::Group{}, table.span, {}};
  }
  table.children.push_back(read_row(state, lines[0], alignments));
  for (Node& cell : table.children.front().children) std::get<node::Cell>(cell.data).heading = true;
  for (const Span line : lines.subspan(2))
    table.children.push_back(read_row(state, line, alignments));
  return table;
}

}  // namespace galley
