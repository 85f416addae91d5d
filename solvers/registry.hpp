#pragma once

#include <string_view>
#include <vector>

#include "solvers/solver.hpp"

namespace gridrace {

inline constexpr std::string_view kReferenceVariant = "reference";
inline constexpr std::string_view kBaselineVariant = "deque";  // speed-ups are over this one
inline constexpr std::string_view kDefaultVariant = "guided";

using Registry = std::vector<Variant>;

Registry builtin_variants();
// Throws InputError for a variant that is incomplete, or whose name is taken or would not do for a file.
Registry extended(Registry registry, const Registry& added);

// A puzzle's variants, in the registry's order.
Registry variants_of(const Registry& registry, const Puzzle& puzzle);
// Throws InputError.
const Variant& find_variant(const Registry& registry, const Puzzle& puzzle, std::string_view name);
// Why a variant does not take a size.
std::string size_refusal(const Variant& variant);

std::unique_ptr<Solver> make_default_solver(const Puzzle& puzzle, Memory* memory);
// With a fresh default solver and the default memory limit.
Outcome solve(const Puzzle& puzzle, const Grid& grid, Want want = Want::answer);

}  // namespace gridrace
