#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string>

#include "galley/source/fences/fence_words.hpp"

/// Reads the input as a fence's info string. All that is found must lie inside it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const galley::Span whole{0, size};
  galley::Excerpt info;
  info.append(std::string(data, data + size), whole);
  const galley::FenceWords fence = galley::read_fence_words(info);
  for (const galley::FenceWord& word : fence.words) {
    if (!whole.contains(word.span) || word.span.size() == 0) std::abort();
  }
  for (const galley::FenceFault& fault : fence.faults) {
    if (!whole.contains(fault.span)) std::abort();
  }
  return 0;
}
