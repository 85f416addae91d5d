#pragma once

#include <array>
#include <vector>

#include "puzzles/grid.hpp"
#include "support/memory.hpp"

namespace gridrace::fire {

// The open cells of the border that may still let the runner out, and lower bounds on the way to them.
class Exits {
 public:
  explicit Exits(Memory* memory) : cells_(memory), gaps_(memory) {}

  void find(const Grid& grid);
  // Taking a cell off this list leaves the bounds as they are.
  std::pmr::vector<Point>& cells() { return cells_; }

  // No cell of this wavefront tile is nearer to an exit.
  int steps_from_tile(Point tile) const;

 private:
  void measure_gaps();

  Size size_;
  std::pmr::vector<Point> cells_;
  // For the top, bottom, left and right sides, and each tile along it: the way along that side to an exit.
  std::pmr::vector<int> gaps_;
  std::array<int, 4> first_gap_{};
};

}  // namespace gridrace::fire
