#include "galley/api/symbols.hpp"

#include <algorithm>
#include <map>
#include <pugixml.hpp>

#include "galley/base/diagnostic.hpp"
#include "galley/base/files.hpp"
#include "galley/base/text.hpp"
#include "galley/cpp/cpp_files.hpp"

namespace galley::api {
namespace {

std::string text_in(pugi::xml_node node) {
  std::string text = node.value();
  for (const auto child : node.children()) text += text_in(child);
  return text;
}

std::string attribute(pugi::xml_node node, const char* name) {
  return node.attribute(name).value();
}

bool has_comment(pugi::xml_node node) {
  return node.child("briefdescription").child("para") ||
         node.child("detaileddescription").first_child().type() == pugi::node_element;
}

/// Whether the name lies in a namespace that by custom is no part of the interface.
bool is_internal(std::string_view name) {
  const auto parts = split(name, ':');
  return std::any_of(parts.begin(), parts.end() - 1, [](std::string_view part) {
    return is_among(part, {"detail", "details", "internal", "impl", "std"});
  });
}

/// A member's id is its page, "_1" and its anchor.
std::string address_of(const std::string& id) {
  const auto joint = id.rfind("_1");
  return id.substr(0, joint) + ".html#" + id.substr(joint + 2);
}

Symbol symbol_of(pugi::xml_node node, std::string name, std::string address, bool is_public) {
  Symbol symbol{std::move(name), attribute(node, "kind"), std::move(address)};
  const auto place = node.child("location");
  const bool apart = place.attribute("declfile");
  symbol.declared = {attribute(place, apart ? "declfile" : "file"),
                     place.attribute(apart ? "declline" : "line").as_int()};
  symbol.defined = {attribute(place, "bodyfile"), place.attribute("bodystart").as_int()};
  symbol.lacks_comment = is_public && !has_comment(node) && is_header(symbol.declared.file) &&
                         !is_internal(symbol.name);
  return symbol;
}

void read_parameters(pugi::xml_node member, Symbol& symbol) {
  const auto types = map_each(member.children("param"),
                              [](auto parameter) { return text_in(parameter.child("type")); });
  symbol.parameter_types = replace_all("(" + join(types, ",") + ")", " ", "");
  if (attribute(member, "const") == "yes") symbol.parameter_types += "const";
  symbol.parameters = member.child_value("argsstring");
  // The language says what these do.
  if (symbol.parameters.ends_with("=default") || symbol.parameters.ends_with("=delete")) {
    symbol.lacks_comment = false;
  }
}

/// Each `memberdef`, by its id.
using Definitions = std::map<std::string, pugi::xml_node>;

/// An unnamed scope, or one inside it. Doxygen calls it `@0`, and some versions leave that out of
/// the name, but all keep it in the id, as `_0d0`.
bool is_unnamed(pugi::xml_node compound) {
  const auto id = attribute(compound, "id");
  return contains(compound.child_value("compoundname"), '@') ||
         id.starts_with(attribute(compound, "kind") + "_0d") || contains(id, "_1_1_0d");
}

class SymbolReader {
 public:
  explicit SymbolReader(Definitions definitions) : definitions_(std::move(definitions)) {}

  void read_compound(pugi::xml_node compound) {
    const auto kind = attribute(compound, "kind");
    const std::string name = compound.child_value("compoundname");
    const bool is_scope = is_among(kind, {"namespace", "class", "struct", "union", "concept"});
    if ((!is_scope && kind != "file") || is_unnamed(compound)) return;
    const auto page = attribute(compound, "id") + ".html";
    const bool is_public = attribute(compound, "prot") != "private";
    if (is_scope) {
      symbols_.push_back(symbol_of(compound, name, page, is_public && kind != "namespace"));
    }
    if (attribute(compound, "inline") == "yes") inline_namespaces_.push_back(name);

    const auto prefix = is_scope ? name + "::" : "";
    for (const auto section : compound.children("sectiondef")) {
      for (auto member : section.children()) {
        // From Doxygen 1.9.7 on, a member of a group is defined there, and only named here.
        if (member.attribute("refid")) member = definitions_[attribute(member, "refid")];
        if (member.attribute("id")) read_member(member, prefix, page, is_public);
      }
    }
    for (const auto member : compound.child("listofallmembers").children("member")) {
      inherited_.emplace_back(prefix + member.child_value("name"), attribute(member, "refid"));
    }
  }

  std::vector<Symbol> finish() {
    for (const auto& [name, id] : inherited_) {
      const auto found = members_.find(id);
      if (found != members_.end()) add_other_name(symbols_[found->second], name);
    }
    for (const auto& inner : inline_namespaces_) {
      const auto outer = inner.substr(0, inner.rfind(':') + 1);
      for (std::size_t i = 0, count = symbols_.size(); i < count; ++i) {
        if (!symbols_[i].name.starts_with(inner + "::")) continue;
        add_other_name(symbols_[i], outer + symbols_[i].name.substr(inner.size() + 2));
      }
    }
    return std::move(symbols_);
  }

 private:
  void read_member(pugi::xml_node member, const std::string& prefix, const std::string& page,
                   bool in_public) {
    const auto id = attribute(member, "id");
    const auto kind = attribute(member, "kind");
    const std::string name = member.child_value("name");
    if (kind == "friend" && !member.child("param")) return;
    // A private member has no entry of its own, only its class's page.
    const bool is_public = in_public && attribute(member, "prot") != "private";
    auto symbol = symbol_of(member, prefix + name, is_public ? address_of(id) : page,
                            is_public && kind != "friend" && kind != "define" && name[0] != '@');
    if (kind == "function" || kind == "friend") read_parameters(member, symbol);
    // The members of an inline namespace are also listed in the one around it.
    if (!members_.emplace(id, symbols_.size()).second) symbol.lacks_comment = false;
    symbols_.push_back(symbol);
    if (kind == "friend" && member.child("location").attribute("bodyfile")) {
      // One that is defined in its class belongs to the namespace around that.
      const std::size_t outer = prefix.rfind("::", prefix.size() - 3);
      if (outer != std::string::npos) add_other_name(symbol, prefix.substr(0, outer + 2) + name);
    }

    for (const auto value : member.children("enumvalue")) {
      const Symbol enumerator{symbol.name + "::" + value.child_value("name"), "enumvalue",
                              symbol.address};
      symbols_.push_back(enumerator);
      if (attribute(member, "strong") != "yes") {
        add_other_name(enumerator, prefix + value.child_value("name"));
      }
    }
  }

  void add_other_name(Symbol symbol, const std::string& name) {
    if (symbol.name == name) return;
    symbol.name = name;
    symbol.lacks_comment = false;
    symbols_.push_back(std::move(symbol));
  }

  Definitions definitions_;
  std::vector<Symbol> symbols_;
  std::map<std::string, std::size_t> members_;                  ///< Index into symbols_, by id.
  std::vector<std::pair<std::string, std::string>> inherited_;  ///< Name and id.
  std::vector<std::string> inline_namespaces_;
};

pugi::xml_document load(const fs::path& file) {
  pugi::xml_document document;
  const auto result = document.load_file(file.c_str());
  if (result) return document;
  throw Fatal("tool-failed", "cannot read doxygen's " + file.filename().string(),
              {result.description()});
}

}  // namespace

std::vector<Symbol> read_symbols(const fs::path& folder) {
  const pugi::xml_document index = load(folder / "index.xml");
  const auto compounds = map_each(index.document_element().children("compound"), [&](auto entry) {
    return load(folder / (attribute(entry, "refid") + ".xml"));
  });
  Definitions definitions;
  for (const auto& compound : compounds) {
    for (const auto& member : compound.select_nodes("/*/compounddef/sectiondef/memberdef")) {
      definitions.emplace(attribute(member.node(), "id"), member.node());
    }
  }
  SymbolReader reader(std::move(definitions));
  for (const auto& compound : compounds) {
    reader.read_compound(compound.document_element().child("compounddef"));
  }
  return reader.finish();
}

}  // namespace galley::api
