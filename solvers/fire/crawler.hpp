// The race a cell at a time, for fronts too thin for the wavefront. In a maze the cost of a plain search is
// its mispredicted branches, so this loop has none that depend on the terrain: the four neighbours' bytes (1
// if unclaimed) pick a list of steps from a table, all four places of it are written to the queue, and the
// tail moves on by the bytes' sum. An entry carries its second and its owner, so there is no loop over levels
// either.
#pragma once

#include <optional>
#include <vector>

#include "solvers/fire/fronts.hpp"
#include "solvers/fire/route.hpp"

namespace gridrace::fire {

class Crawler {
 public:
  explicit Crawler(Memory* memory) : cells_(memory), queue_(memory) {}

  // The course must outlive the race. It is not read until the first advance().
  void start(const Course& course);
  // Moves the fronts on by an even number of seconds, or fewer if they grow wide.
  std::optional<Escape> advance(Fronts& fronts, int seconds);

  // Cells expanded since this object was made.
  std::uint64_t work() const { return work_; }

 private:
  void load();
  int index_of(Point at) const { return (at.y + 1) * stride_ + at.x; }
  Point point_of(std::uint32_t index) const {
    return {static_cast<int>(index % stride_), static_cast<int>(index / stride_) - 1};
  }

  Scratch<std::uint8_t> cells_;
  std::pmr::vector<std::uint64_t> queue_;
  const Course* course_ = nullptr;
  int stride_ = 0;  // 0 until the grid is loaded
  std::uint64_t work_ = 0;
};

}  // namespace gridrace::fire
