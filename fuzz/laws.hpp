// What must hold for every grid. A law that needs more than the grid draws it from the grid's hash, so that a
// counterexample is the grid alone.
#pragma once

#include "fuzz/targets.hpp"

namespace gridrace {

struct Law {
  std::string_view name;
  // `variants` are those of one puzzle that take the grid.
  Flaw (*check)(const Puzzle& puzzle, const Registry& variants, const Grid& grid);
};

std::vector<Law> laws_of(const Puzzle& puzzle);

}  // namespace gridrace
