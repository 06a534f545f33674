#include "galley/model/document.hpp"

#include "galley/base/scanning.hpp"

namespace galley {
namespace {

void write_formula(const node::Math& math, std::string& out) {
  const std::string& tex = math.tex.text();
  std::size_t copied = 0;
  for (const node::MathClaim& claim : math.claims) {
    out += scanning::part_of(tex, {copied, claim.whole.begin});
    out += scanning::part_of(tex, claim.text);
    copied = claim.whole.end;
  }
  out.append(tex, copied);
}

bool stands_apart(const Node& node) {
  return node.as<node::Paragraph>() || node.as<node::Heading>() || node.as<node::Item>() ||
         node.as<node::List>() || node.as<node::Cell>() || node.as<node::CodeBlock>() ||
         node.as<node::Container>() || node.as<node::FigureSlot>();
}

void write_text(const Node& node, std::string& out) {
  if (stands_apart(node) && !out.empty() && out.back() != ' ') out += ' ';
  if (const auto* text = node.as<node::Text>()) out += text->text.text();
  if (const auto* code = node.as<node::Code>()) out += code->code;
  if (const auto* block = node.as<node::CodeBlock>()) out += block->code;
  if (const auto* math = node.as<node::Math>()) write_formula(*math, out);
  if (node.as<node::Break>()) out += ' ';
  for (const Node& child : node.children) write_text(child, out);
}

}  // namespace

std::string plain_text(const Node& node) {
  std::string out;
  write_text(node, out);
  return out;
}

}  // namespace galley
