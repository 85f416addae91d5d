#include "solvers/registry.hpp"

#include <algorithm>
#include <iterator>

#include "support/error.hpp"
#include "support/text.hpp"

namespace gridrace {

constexpr std::string_view kNameCharacters =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_";

#define GRIDRACE_VARIANT(PUZZLE, NAME) \
  namespace PUZZLE {                   \
  Variant NAME##_variant();            \
  }
#include "solvers/variants.inc"
#undef GRIDRACE_VARIANT

Registry builtin_variants() {
  return {
#define GRIDRACE_VARIANT(PUZZLE, NAME) PUZZLE::NAME##_variant(),
#include "solvers/variants.inc"
#undef GRIDRACE_VARIANT
  };
}

Registry extended(Registry registry, const Registry& added) {
  for (const Variant& variant : added) {
    const bool plain_name =
        !variant.name.empty() && variant.name.find_first_not_of(kNameCharacters) == std::string::npos;
    if (variant.puzzle == nullptr || !variant.make || !plain_name) {
      throw InputError(concat("the variant ", excerpt(variant.name),
                              " needs a puzzle, a maker, and a name of letters, digits, - and _"));
    }
    const auto is_twin = [&](const Variant& other) {
      return other.puzzle == variant.puzzle && other.name == variant.name;
    };
    if (std::ranges::any_of(registry, is_twin))
      throw InputError(concat("two variants are named ", variant.name));
    registry.push_back(variant);
  }
  return registry;
}

Registry variants_of(const Registry& registry, const Puzzle& puzzle) {
  Registry chosen;
  std::ranges::copy_if(registry, std::back_inserter(chosen),
                       [&](const Variant& variant) { return variant.puzzle == &puzzle; });
  return chosen;
}

const Variant& find_variant(const Registry& registry, const Puzzle& puzzle, std::string_view name) {
  std::vector<std::string> names;
  for (const Variant& variant : registry) {
    if (variant.puzzle != &puzzle) continue;
    if (variant.name == name) return variant;
    names.push_back(variant.name);
  }
  throw InputError(unknown_name(concat(puzzle.name, " variant"), name, names));
}

std::string size_refusal(const Variant& variant) {
  return concat(variant.name, " takes at most ", count_of(variant.max_cells, "cell"));
}

std::unique_ptr<Solver> make_default_solver(const Puzzle& puzzle, Memory* memory) {
  static const Registry registry = builtin_variants();
  return find_variant(registry, puzzle, kDefaultVariant).make(memory);
}

Outcome solve(const Puzzle& puzzle, const Grid& grid, Want want) {
  MemoryBudget memory;
  return make_default_solver(puzzle, &memory)->solve(grid, want);
}

}  // namespace gridrace
