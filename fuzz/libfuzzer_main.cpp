// libFuzzer's entry points. One executable holds every target:
//   gridrace-fuzzer --target=NAME [--with-wrong=NAME] [LIBFUZZER FLAGS] [CORPUS...]
// libFuzzer leaves flags with two dashes alone.
#include <algorithm>
#include <cstdlib>

#include "fuzz/targets.hpp"
#include "solvers/plugin.hpp"
#include "support/files.hpp"
#include "support/text.hpp"
#include "verify/known_wrong.hpp"

namespace {

using namespace gridrace;

FuzzTarget target;

std::string_view text_of(const std::uint8_t* data, std::size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

FuzzTarget chosen_target(std::span<char*> words) {
  Registry registry = extended(builtin_variants(), added_variants());
  std::string name;
  for (const std::string_view word : words) {
    const std::string_view value = word.substr(word.find('=') + 1);
    if (word.starts_with("--target=")) name = value;
    if (word.starts_with("--with-wrong=")) registry.push_back(find_known_wrong(value).variant);
  }
  return find_target(fuzz_targets(registry), name);
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming,readability-non-const-parameter): libFuzzer sets these signatures
extern "C" {

std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

int LLVMFuzzerInitialize(int* argc, char*** argv) try {
  target = chosen_target({*argv, static_cast<std::size_t>(*argc)});
  return 0;
} catch (const std::exception& error) {
  note(concat("give --target=NAME: ", error.what()));
  std::exit(2);
}

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (const Flaw flaw = target.check(text_of(data, size))) {
    note(concat("FLAW: ", *flaw));
    std::abort();
  }
  return 0;
}

std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t max_size,
                                    unsigned seed) {
  if (target.puzzle == nullptr) return LLVMFuzzerMutate(data, size, max_size);
  Random random(seed);
  const Puzzle& puzzle = *target.puzzle;
  const std::string text =
      encode_trial(puzzle, mutated(puzzle, decode_trial(puzzle, text_of(data, size)), random));
  if (text.size() > max_size) return size;
  std::ranges::copy(text, data);
  return text.size();
}
}
// NOLINTEND(readability-identifier-naming,readability-non-const-parameter)
