// The one interface that every variant stands behind.
#pragma once

#include <functional>
#include <limits>
#include <memory>
#include <string>

#include "puzzles/puzzle.hpp"
#include "support/memory.hpp"

namespace gridrace {

enum class Want : std::uint8_t { answer, moves };

// A solver may keep scratch memory between cases. One thread uses it at a time.
class Solver {
 public:
  virtual ~Solver() = default;
  // The grid is a legal instance of the variant's puzzle, and of a size that the variant takes.
  virtual Outcome solve(const Grid& grid, Want want) = 0;
};

struct Variant {
  const Puzzle* puzzle;
  std::string name;
  std::string description;
  // What the solver takes from this Memory counts against --max-memory, and is its peak in `bench`.
  std::function<std::unique_ptr<Solver>(Memory*)> make;
  std::int64_t max_cells = std::numeric_limits<std::int64_t>::max();

  bool takes(Size size) const { return size.cells() <= max_cells; }
};

template <class Implementation>
std::unique_ptr<Solver> make_solver(Memory* memory) {
  return std::make_unique<Implementation>(memory);
}

}  // namespace gridrace
