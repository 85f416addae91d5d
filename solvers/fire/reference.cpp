// The rules, literally: each second, work out from the whole grid where the fire is and where the runner can
// be. The runner may turn back, and nothing is ever marked as visited. O(cells) for each second.
#include <vector>

#include "puzzles/fire.hpp"
#include "solvers/solver.hpp"

namespace gridrace::fire {
namespace {

using Cells = std::pmr::vector<char>;

class Reference final : public Solver {
 public:
  explicit Reference(Memory* memory) : memory_(memory) {}

  Outcome solve(const Grid& grid, Want want) override {
    const Size size = grid.size();
    Cells burning(size.cells(), memory_);
    fires(grid).for_each([&](Point at) { burning[size.index_of(at)] = 1; });
    // places[t] is where the runner can stand after t seconds.
    std::pmr::vector<Cells> places(memory_);
    places.emplace_back(size.cells())[size.index_of(runner(grid))] = 1;
    Cells ever = {places[0], memory_};

    Outcome outcome;
    for (bool somewhere_new = true; somewhere_new;) {
      if (const std::optional<Point> exit = on_border(size, places.back())) {
        outcome.answer = places.size();
        if (want == Want::moves) outcome.moves = moves_to(size, places, *exit) + move_off(size, *exit);
        break;
      }
      Cells next_burning(burning, memory_);
      Cells next_places(size.cells(), memory_);
      // A second that leads nowhere new is followed only by such seconds, as the fire never recedes.
      somewhere_new = false;
      for_each_cell(size, [&](Point at) {
        const int cell = size.index_of(at);
        if (!grid.open[at] || burning[cell]) return;
        if (arrival(size, burning, at)) {
          next_burning[cell] = 1;
        } else if (arrival(size, places.back(), at)) {
          next_places[cell] = 1;
          somewhere_new = somewhere_new || !ever[cell];
          ever[cell] = 1;
        }
      });
      burning.swap(next_burning);
      places.push_back(std::move(next_places));
      outcome.states += size.cells();
    }
    return outcome;
  }

 private:
  // A move that leads to `at` from one of the cells.
  static const Move* arrival(Size size, const Cells& cells, Point at) {
    for (const Move& move : kMoves) {
      const Point from = at - move.step;
      if (size.contains(from) && cells[size.index_of(from)]) return &move;
    }
    return nullptr;
  }

  static std::optional<Point> on_border(Size size, const Cells& cells) {
    std::optional<Point> found;
    for_each_cell(size, [&](Point at) {
      if (cells[size.index_of(at)] && size.on_border(at)) found = at;
    });
    return found;
  }

  static std::string moves_to(Size size, const std::pmr::vector<Cells>& places, Point at) {
    std::string moves(places.size() - 1, ' ');
    for (std::size_t second = moves.size(); second-- > 0;) {
      const Move* move = arrival(size, places[second], at);
      moves[second] = move->letter;
      at = at - move->step;
    }
    return moves;
  }

  Memory* memory_;
};

}  // namespace

Variant reference_variant() {
  return {&kPuzzle, "reference", "the rules, literally, second by second", make_solver<Reference>, 1 << 14};
}

}  // namespace gridrace::fire
