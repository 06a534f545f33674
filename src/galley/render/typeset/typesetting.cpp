#include "galley/render/typeset/typesetting.hpp"

#include <algorithm>
#include <charconv>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <utility>
#include <vector>

#include "galley/base/text.hpp"
#include "galley/model/tree.hpp"
#include "galley/render/render.hpp"
#include "galley/render/typeset/script_engine.hpp"
#include "galley/typeset/libraries.hpp"

namespace galley {
namespace {

/// A request is a mode or language, a line end, and the text. An answer is HTML, or `refused` and
/// a message.
using Answers = std::unordered_map<std::string, std::string>;
constexpr char refused = '\1';

/// Prism's patterns take quadratic time on some long inputs, and nobody reads this much in colour.
constexpr std::size_t max_highlighted_bytes = 100'000;

std::string request(std::string_view mode, std::string_view text) {
  return std::string(mode).append("\n").append(text);
}

/// Answers a mode and a text; holds an engine with its library loaded.
using Worker = std::function<ScriptEngine::Reply(std::string_view, std::string_view)>;

struct Tool {
  std::string_view name;
  std::vector<fs::path> scripts;
  Worker (*start)(const std::vector<fs::path>& scripts);
  std::size_t requests_worth_an_engine;
};

std::shared_ptr<ScriptEngine> engine_with(const std::vector<fs::path>& scripts) {
  auto engine = std::make_shared<ScriptEngine>();
  for (const fs::path& script : scripts) engine->load(script);
  return engine;
}

Worker start_katex(const std::vector<fs::path>& scripts) {
  return [engine = engine_with(scripts)](std::string_view mode, std::string_view tex) {
    return engine->call("typesetMath", {tex, mode});
  };
}

Worker start_prism(const std::vector<fs::path>& scripts) {
  return [engine = engine_with(scripts), languages = std::set<std::string>(),
          grammars = std::set<std::string>()](std::string_view language,
                                              std::string_view code) mutable {
    if (languages.emplace(language).second) {
      const std::string needed = engine->call("grammarsFor", {language}).text;
      for (const std::string_view grammar : split(needed, ' ')) {
        if (grammar.empty() || !grammars.emplace(grammar).second) continue;
        // A grammar that Duktape cannot run leaves its language uncoloured.
        engine->try_load(prism_folder() / "components" /
                         ("prism-" + std::string(grammar) + ".min.js"));
      }
    }
    return engine->call("highlightCode", {code, language});
  };
}

void append_framed(std::string& to, std::string_view text) {
  to.append(std::to_string(text.size())).append(":").append(text);
}

std::string_view take_framed(std::string_view& from) {
  std::size_t size = 0;
  const char* colon = std::from_chars(from.data(), from.data() + from.size(), size).ptr;
  from.remove_prefix(std::min(from.size(), static_cast<std::size_t>(colon - from.data()) + 1));
  const std::string_view text = from.substr(0, size);
  from.remove_prefix(text.size());
  return text;
}

void compute(const Tool& tool, const std::vector<std::string>& requests, Answers& answers,
             BuildContext& context) {
  const std::size_t engines =
      std::clamp<std::size_t>(requests.size() / tool.requests_worth_an_engine, 1,
                              static_cast<std::size_t>(std::max(context.jobs, 1)));
  std::vector<std::string> computed(requests.size());
  parallel_for(engines, context.jobs, [&](std::size_t first) {
    const Worker work = tool.start(tool.scripts);
    for (std::size_t i = first; i < requests.size(); i += engines) {
      const std::string_view whole = requests[i];
      const std::size_t end = whole.find('\n');
      auto reply = work(whole.substr(0, end), whole.substr(end + 1));
      computed[i] = reply.ok ? std::move(reply.text) : refused + reply.text;
    }
  });
  for (std::size_t i = 0; i < requests.size(); ++i) answers[requests[i]] = std::move(computed[i]);
}

/// Requests by chapter key. Each chapter has one cache entry that holds all its requests with their
/// answers: few files to read, and a formula that moves or goes costs nothing.
using Requests = std::map<std::string, std::set<std::string>>;

Answers answer(const Tool& tool, const Requests& requests, BuildContext& context) {
  Key tool_key(tool.name);
  for (const fs::path& script : tool.scripts)
    tool_key.add(context.cache.file_digest(script).value_or(""));

  Answers answers;
  std::vector<const Requests::value_type*> outdated;
  for (const auto& chapter : requests) {
    const std::string entry = context.cache.get(Key(tool_key).add(chapter.first)).value_or("");
    std::size_t found = 0;
    for (std::string_view rest = entry; !rest.empty();) {
      std::string asked(take_framed(rest));
      found += chapter.second.count(asked);
      answers.try_emplace(std::move(asked), take_framed(rest));
    }
    if (found < chapter.second.size()) outdated.push_back(&chapter);
  }

  std::vector<std::string> missing;
  for (const auto* chapter : outdated) {
    for (const std::string& asked : chapter->second) {
      if (answers.try_emplace(asked).second) missing.push_back(asked);
    }
  }
  if (!missing.empty()) {
    context.progress(tool.name);
    compute(tool, missing, answers, context);
  }
  for (const auto* chapter : outdated) {
    std::string entry;
    for (const std::string& asked : chapter->second) {
      append_framed(entry, asked);
      append_framed(entry, answers[asked]);
    }
    context.cache.put(Key(tool_key).add(chapter->first), entry);
  }
  return answers;
}

/// The TeX with each claim replaced by `rewrite(its position in the formula, its text)`.
template <class Rewrite>
std::string rewrite_claims(const node::Math& math, const Rewrite& rewrite) {
  const std::string& tex = math.tex.text();
  std::string result;
  std::size_t done = 0;
  for (std::size_t i = 0; i < math.claims.size(); ++i) {
    const node::MathClaim& claim = math.claims[i];
    if (claim.whole.begin < done) continue;
    result.append(tex, done, claim.whole.begin - done);
    result += rewrite(i, tex.substr(claim.text.begin, claim.text.size()));
    done = claim.whole.end;
  }
  return result.append(tex, done);
}

std::string formula_request(const node::Math& math) {
  return request(math.display ? "display" : "inline",
                 rewrite_claims(math, [](std::size_t i, const std::string& text) {
                   return "\\htmlData{claim=" + std::to_string(i) + "}{" + text + "}";
                 }));
}

/// KaTeX's message without its preamble and its underlined quotation of the input.
std::string plain_refusal(std::string_view message) {
  constexpr std::string_view preamble = "KaTeX parse error: ";
  if (message.starts_with(preamble)) message.remove_prefix(preamble.size());
  message = message.substr(
      0, std::min(message.find(" at position "), message.find(" at end of input: ")));
  return replace_all(message, "\n", " ");
}

}  // namespace

void Typesetting::add_formulas(const Book& book, BuildContext& context) {
  Requests requests;
  for (const Chapter& chapter : book.chapters) {
    if (!chapter.checked) continue;
    for (const Page& page : chapter.pages) {
      for_each_of_kind<node::Math>(page.root, [&](const node::Math& math, const Node&) {
        requests[chapter.key].insert(formula_request(math));
      });
    }
  }
  if (requests.empty()) return;
  const Tool katex{"typesetting formulas",
                   {katex_folder() / "katex.min.js", resource("render/engine/math.js")},
                   start_katex,
                   80};
  formulas_ = answer(katex, requests, context);
}

void Typesetting::add_code(const Book& book, const Reference& reference, BuildContext& context) {
  Requests requests;
  for (const Chapter& chapter : book.chapters) {
    const auto ask = [&](std::string_view code, std::string_view language) {
      if (language.empty() || code.size() > max_highlighted_bytes) return;
      requests[chapter.key].insert(request(ascii_lower(language), code));
    };
    for (const Snippet& snippet : chapter.snippets) {
      if (!snippet.hidden) ask(shown_code(snippet, reference), "cpp");
    }
    for (const Page& page : chapter.pages) {
      for_each_of_kind<node::CodeBlock>(page.root, [&](const node::CodeBlock& block, const Node&) {
        ask(block.code, block.language);
      });
    }
  }
  if (requests.empty()) return;
  const fs::path folder = prism_folder();
  const Tool prism{"highlighting code",
                   {folder / "components.js", folder / "components/prism-core.min.js",
                    resource("render/engine/highlight.js")},
                   start_prism,
                   10};
  code_ = answer(prism, requests, context);
}

Typesetting::Formula Typesetting::formula(const node::Math& math) const {
  const std::string_view text = formulas_.at(formula_request(math));
  return text.starts_with(refused) ? Formula{false, text.substr(1)} : Formula{true, text};
}

std::string Typesetting::code(std::string_view text, std::string_view language) const {
  const auto found = code_.find(request(ascii_lower(language), text));
  const bool coloured = found != code_.end() && !found->second.starts_with(refused);
  return coloured ? found->second : escape_html(text);
}

std::string plain_tex(const node::Math& math) {
  const std::string& tex = math.tex.text();
  return rewrite_claims(math, [&](std::size_t i, const std::string& text) {
    // Braces keep the text whole as an exponent, and apart from a command before it.
    const std::size_t at = math.claims[i].whole.begin;
    const char32_t before = code_point_before(tex, at).value;
    return before == '^' || before == '_' || is_letter(before) ? "{" + text + "}" : text;
  });
}

Diagnostics check_math(const Book& book, BuildContext& context) {
  Typesetting typesetting;
  typesetting.add_formulas(book, context);

  Diagnostics diagnostics;
  for (const Chapter& chapter : book.chapters) {
    if (!chapter.checked) continue;
    for (const Page& page : chapter.pages) {
      for_each_of_kind<node::Math>(page.root, [&](const node::Math& math, const Node& whole) {
        const auto formula = typesetting.formula(math);
        if (formula.ok) return;
        diagnostics.push_back(
            error_at(page.source.locate(whole.span), "math-syntax",
                     "cannot typeset this formula: " + plain_refusal(formula.text),
                     {"formulas are in KaTeX's TeX; write \\$ for a dollar sign"}));
      });
    }
  }
  return diagnostics;
}

}  // namespace galley
