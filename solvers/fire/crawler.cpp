#include "solvers/fire/crawler.hpp"

#include <algorithm>

namespace gridrace::fire {
namespace {

constexpr std::uint8_t kUnclaimedExit = 3;
constexpr std::size_t kBatch = 1024;
constexpr std::size_t kTooWide = 256;

// An entry is its second, then whether it is the runner's, then its cell, so entries sort in the queue's
// order.
constexpr std::uint64_t kRunnerBit = std::uint64_t{1} << 32;
constexpr std::uint64_t kSecond = kRunnerBit << 1;

}  // namespace

void Crawler::start(const Course& course) {
  course_ = &course;
  stride_ = 0;
}

void Crawler::load() {
  const BitMatrix& open = course_->grid->open;
  const auto [width, height] = open.size();
  // With a power of two, the cells of a column would all compete for a few cache sets.
  stride_ = (width + 1) % 256 == 0 ? width + 17 : width + 1;
  std::uint8_t* const cells = cells_.take(static_cast<std::size_t>(height + 2) * stride_ + 64);
  for (int y = -1; y <= height; ++y) {
    std::uint8_t* const row = cells + index_of({0, y});
    spread_to_bytes({open.row(y), open.row(y + 1)}, row);
    row[stride_ - 1] = 0;
  }
  const auto mark_exit = [&](Point at) { cells[index_of(at)] = open[at] ? kUnclaimedExit : 0; };
  if (course_->is_the_race()) for_each_border_cell(open.size(), mark_exit);
  std::ranges::for_each(course_->goals, mark_exit);
}

std::optional<Escape> Crawler::advance(Fronts& fronts, int seconds) {
  if (stride_ == 0) load();
  std::uint8_t* const cells = cells_.data();
  for_each_sealing_cell(fronts, [&](Point at) { cells[index_of(at)] = 0; });
  std::size_t waiting = 0;
  queue_.resize(std::max(queue_.size(), fronts.cells.size()));
  for (const bool runner : {false, true}) {
    for (const FrontCell& cell : fronts.cells) {
      if (cell.runner == runner)
        queue_[waiting++] = fronts.seconds * kSecond + (runner ? kRunnerBit : 0) + index_of(cell.at);
    }
  }

  const std::ptrdiff_t stride = stride_;
  const std::array<std::ptrdiff_t, 4> offsets{-stride, stride, -1, 1};
  std::array<std::array<std::ptrdiff_t, 4>, 16> steps_by_ways{};
  for (std::size_t ways = 1; ways < steps_by_ways.size(); ++ways) {
    const auto& rest = steps_by_ways[ways & (ways - 1)];
    steps_by_ways[ways] = {offsets[std::countr_zero(ways)], rest[0], rest[1], rest[2]};
  }
  std::uint64_t end = (fronts.seconds + seconds) * kSecond;
  while (waiting > 0 && queue_[0] < end) {
    queue_.resize(std::max(queue_.size(), waiting + kBatch + 4));
    const std::uint64_t* head = queue_.data();
    std::uint64_t* tail = queue_.data() + waiting;
    for (const std::uint64_t* const full = tail + kBatch; head != tail && tail < full && *head < end;
         ++head) {
      const std::uint64_t next = *head + kSecond;
      std::uint8_t* const cell = cells + static_cast<std::uint32_t>(next);
      std::array<std::size_t, 4> unclaimed{cell[-stride], cell[stride], cell[-1], cell[1]};
      if ((unclaimed[0] | unclaimed[1] | unclaimed[2] | unclaimed[3]) == kUnclaimedExit) [[unlikely]] {
        for (int move = 0; move < 4; ++move) {
          if (unclaimed[move] == kUnclaimedExit && (next & kRunnerBit) != 0) {
            return Escape{point_of(next + offsets[move]), static_cast<int>(next / kSecond)};
          }
          unclaimed[move] &= 1;
        }
      }
      // No store's address waits for this cell's bytes, so the next cell's loads need not either.
      const auto& steps =
          steps_by_ways[unclaimed[0] + 2 * unclaimed[1] + 4 * (unclaimed[2] + 2 * unclaimed[3])];
      for (int move = 0; move < 4; ++move) cell[offsets[move]] = 0;
      for (int i = 0; i < 4; ++i) tail[i] = next + steps[i];
      tail += unclaimed[0] + unclaimed[1] + unclaimed[2] + unclaimed[3];
    }
    work_ += head - queue_.data();
    waiting = tail - head;
    std::copy_n(head, waiting, queue_.data());
    if (waiting > kTooWide) end = std::min(end, (queue_[0] / (2 * kSecond) + 1) * 2 * kSecond);
  }

  fronts.seconds = static_cast<int>(end / kSecond);
  fronts.cells.clear();
  for (const std::uint64_t entry : std::span(queue_).first(waiting)) {
    const Point at = point_of(entry);
    const auto ways = ways_from(at, [&](Point to) { return cells[index_of(to)] != 0; });
    if (ways != 0) fronts.cells.push_back({at, ways, (entry & kRunnerBit) != 0});
  }
  return std::nullopt;
}

}  // namespace gridrace::fire
