// RapidCheck properties over every registered variant.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "solvers/registry.hpp"

namespace gridrace {

struct PropertyResult {
  std::string name;
  std::uint64_t cases = 0;             // up to the first failure
  std::string flaw;                    // empty if it holds
  std::optional<Grid> counterexample;  // shrunk
};

std::vector<PropertyResult> check_properties(const Registry& registry, const Puzzle& puzzle, int cases,
                                             std::uint64_t seed);

}  // namespace gridrace
