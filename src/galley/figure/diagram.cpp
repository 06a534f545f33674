// A `dot` fence.

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <utility>

#include "galley/base/process.hpp"
#include "galley/base/scanning.hpp"
#include "galley/base/text.hpp"
#include "galley/figure/authored.hpp"
#include "galley/figure/chart_layout.hpp"
#include "galley/figure/dot_tokens.hpp"
#include "galley/figure/tool_svg.hpp"

namespace galley::figure {
namespace {

fs::path dot() { return require_program("dot", "graphviz", "draw diagrams"); }

/// Graphviz's list of plugins without those that measure text, each named by its full path. It
/// then estimates widths from a table of its own, so the layout is the same whatever fonts are
/// installed. Empty if the list cannot be found.
std::string fontless_plugins() {
  const auto report = run_process({{dot(), "-v"}}).err;
  constexpr std::string_view heading = "The plugin configuration file:";
  const auto at = report.find(heading);
  if (at == std::string::npos) return "";
  const auto rest = trim(std::string_view(report).substr(at + heading.size()));
  const fs::path file = rest.substr(0, rest.find('\n'));
  const auto config = try_read_file(file).value_or("");

  std::string kept;
  std::string plugin;
  for (const auto line : split_lines(config)) {
    if (line.starts_with('#')) continue;
    if (line.starts_with("libgvplugin")) plugin = file.parent_path().string() + "/";
    plugin += std::string(line) + '\n';
    if (line != "}") continue;
    if (!contains(plugin, "textlayout")) kept += plugin;
    plugin.clear();
  }
  return kept.empty() ? "" : file.filename().string() + '\n' + kept;
}

/// Makes `command` use those plugins, through a list written to `folder`.
void use_fontless_plugins(Command& command, const fs::path& folder, Cache& cache) {
  const auto key = Key("graphviz-plugins").add(dot().string()).add(cache.program_identity(dot()));
  auto plugins = cache.get(key);
  if (!plugins) cache.put(key, plugins.emplace(fontless_plugins()));
  if (plugins->empty()) return;
  const auto name_end = plugins->find('\n');
  write_file(folder / plugins->substr(0, name_end), plugins->substr(name_end + 1));
  command.environment.push_back("GVBINDIR=" + fs::absolute(folder).string());
}

// That estimate gives 0.28 em to each byte of a character beyond ASCII, which is too little for a
// Chinese character of three bytes. So each goes through dot as a private character of four.
constexpr char32_t private_plane = 0xF0000;

template <class Convert>
std::string convert_characters(std::string_view text, Convert convert) {
  std::string result;
  for (const auto each : characters_of(text)) result += to_utf8(convert(code_point_at(each, 0)));
  return result;
}

std::string widen(std::string_view text) {
  return convert_characters(text, [](CodePoint character) {
    const bool wide = character.size == 3 && display_width(to_utf8(character.value)) == 2;
    return wide ? character.value + private_plane : character.value;
  });
}

std::string restore(std::string_view text) {
  return convert_characters(text, [](CodePoint character) {
    return (character.value & ~0xFFFFU) == private_plane ? character.value - private_plane
                                                         : character.value;
  });
}

/// Text is shown in the page's font or in a monospaced one, whichever font the author names. These
/// are the two whose widths the estimate knows.
std::string with_known_fonts(std::string_view graph) {
  std::string result;
  std::size_t done = 0;
  for (const Span value : dot_values(graph, {"fontname", "labelfontname"})) {
    const auto name = ascii_lower(part_of(graph, value));
    // A quote that is left open is for dot to report.
    if (name.empty() || contains(name, '\n')) continue;
    result += part_of(graph, {done, value.begin});
    result += contains_any(name, {"mono", "cour", "consol"}) ? "Courier" : "Helvetica";
    if (contains(name, "bold") && graph[value.begin - 1] == '"') result += "-Bold";
    done = value.end;
  }
  return result.append(graph.substr(done));
}

/// The offset of the brace that opens the graph.
std::size_t opening_brace(std::string_view graph) {
  for (const Span token : dot_tokens(graph)) {
    if (graph[token.begin] == '{') return token.begin;
  }
  return nowhere;
}

/// They go into the graph, since on dot's command line they would override the author's own, and
/// all on the line of its brace, so that errors keep their lines.
std::string with_defaults(std::string graph) {
  const auto brace = opening_brace(graph);
  if (brace == std::string::npos) return graph;
  const auto file = read_file(resource("figure/defaults.dot"));
  std::string defaults;
  for (const auto line : split_lines(file)) {
    if (!line.starts_with("//")) defaults += std::string(line) + ' ';
  }
  return graph.insert(brace + 1, defaults);
}

Outcome run_dot(const AuthoredScript& script, const std::string& graph, bool loads_images,
                Cache& cache) {
  const TemporaryFolder plugins(cache.scratch());
  Command command{{dot(), "-Tsvg"}, script.folder, {"LC_ALL=C.UTF-8"}};
  command.timeout_seconds = script.timeout;
  // File names must reach dot as they are, and the plugins that measure text also load images.
  command.input = with_defaults(loads_images ? graph : widen(with_known_fonts(graph)));
  if (!loads_images) use_fontless_plugins(command, plugins.path(), cache);
  auto outcome = run_process(command);
  outcome.out = restore(outcome.out);
  outcome.err = restore(outcome.err);
  return outcome;
}

/// dot only warns of mistakes such as an unknown shape, so whatever it says is a fault. But some
/// versions also remark on characters whose width they estimate. So the faults of a graph are what
/// dot says when each character beyond ASCII, and each entity, is spelt in ASCII.
std::string faults_of(const AuthoredScript& script, const std::string& graph, Cache& cache) {
  std::map<std::string, std::string> spellings;
  std::string plain;
  for (const std::string_view character : characters_of(graph)) {
    std::string text(character);
    if (text.size() > 1 || text == "&") {
      const auto spelling = fmt::format("U{:X}_", std::uint32_t{code_point_at(text, 0).value});
      spellings[spelling] = std::exchange(text, spelling);
    }
    plain += text;
  }
  std::string said = run_dot(script, plain, false, cache).err;
  for (const auto& [spelling, text] : spellings) said = replace_all(said, spelling, text);
  return said;
}

/// Graphviz gives a line only for syntax errors. Other messages name a word of the script.
int line_of(std::string_view message, std::string_view graph) {
  int line = 0;
  if (const auto at = message.find(" in line "); at != std::string_view::npos) {
    std::from_chars(message.data() + at + 9, message.data() + message.size(), line);
    if (contains(message, "syntax")) return line;
  }
  const auto words = split(message, ' ');
  auto culprit = message.ends_with("known color.") ? words.front() : words.back();
  if (const auto quoted = split(message, '"'); quoted.size() >= 3) culprit = quoted[1];
  const auto at = culprit.size() > 2 ? graph.find(culprit) : std::string_view::npos;
  return at == std::string_view::npos ? 0
                                      : static_cast<int>(split(graph.substr(0, at), '\n').size());
}

void report(const Outcome& outcome, const AuthoredScript& script, DataSource& data) {
  std::vector<std::string> messages;
  for (auto line : split_lines(outcome.err)) {
    const bool starts = line.starts_with("Error: ") || line.starts_with("Warning: ");
    if (starts) line = line.substr(line.find(' ') + 1);
    if (trim(line).empty()) continue;
    if (starts || messages.empty()) messages.emplace_back();
    messages.back() +=
        (messages.back().empty() ? "" : " ") + replace_all(trim(line), "<stdin>: ", "");
  }
  if (messages.empty()) {
    data.report(
        script.locate_line(0), "dot-error",
        outcome.ok() ? "the fence must hold exactly one graph" : "dot " + outcome.describe());
  }
  for (auto& message : messages) {
    const int line = line_of(message, script.text.text());
    if (line > 0) message = replace_all(message, fmt::format(" in line {}", line), "");
    data.report(script.locate_line(line), "dot-error", "dot: " + message);
  }
}

/// The same graph from top to bottom, if it runs from left to right.
std::optional<std::string> turned_downward(std::string graph) {
  for (const Span value : dot_values(graph, {"rankdir"})) {
    if (part_of(graph, value) == "LR") return graph.replace(value.begin, value.size(), "TB");
  }
  return std::nullopt;
}

bool loads_images(std::string_view graph) {
  return !dot_values(graph, {"image", "shapefile"}).empty() ||
         std::ranges::any_of(dot_tokens(graph), [&](Span token) {
           return graph[token.begin] == '<' && contains(ascii_lower(part_of(graph, token)), "<img");
         });
}

}  // namespace

std::optional<Artwork> draw_diagram(const AuthoredScript& script, DataSource& data,
                                    BuildContext& context) {
  auto& cache = context.cache;
  const auto& graph = script.text.text();
  const auto key = Key("dot").add(cache.program_identity(dot())).add(with_defaults(graph));
  if (auto artwork = unpack_artwork(cache.get(key))) return artwork;

  if (!dot_values(graph, {"imagepath"}).empty()) {
    data.report(script.locate_line(0), "dot-error", "Galley does not follow `imagepath`",
                {"write each image's path from the chapter's folder"});
    return std::nullopt;
  }
  const bool with_images = loads_images(graph);
  const auto images = with_images ? digests_of_named_files(script, cache) : "";
  const auto draw = [&](const Outcome& outcome) {
    const bool quiet = outcome.ok() && trim(outcome.err).empty();
    return quiet ? read_graphviz_svg(outcome.out, script.folder) : std::nullopt;
  };
  const auto run = [&](const std::string& text) {
    auto outcome = run_dot(script, text, with_images, cache);
    if (outcome.ok() && !outcome.err.empty() && !with_images) {
      outcome.err = faults_of(script, text, cache);
    }
    return outcome;
  };
  const auto outcome = run(graph);
  auto picture = draw(outcome);
  if (!picture) {
    report(outcome, script, data);
    return std::nullopt;
  }
  Artwork artwork{std::move(*picture), std::nullopt, "", digest(with_defaults(graph) + images)};
  const auto downward = turned_downward(graph);
  if (downward && artwork.wide.width > 1.25 * narrow_width) {
    artwork.narrow = draw(run(*downward));
    if (artwork.narrow && artwork.narrow->width >= artwork.wide.width) artwork.narrow.reset();
  }
  if (!with_images) cache.put(key, pack(artwork));
  return artwork;
}

}  // namespace galley::figure
