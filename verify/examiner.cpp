#include "verify/examiner.hpp"

#include <algorithm>

#include "support/error.hpp"
#include "support/text.hpp"

namespace gridrace {
namespace {

struct Reply {
  const Variant* variant;
  Outcome outcome;
  Answer without_moves;
};

const Reply& most_trusted(const std::vector<Reply>& replies) {
  return *std::ranges::max_element(replies, {}, [&](const Reply& reply) {
    if (reply.variant->name == kReferenceVariant) return std::ssize(replies) + 1;
    return std::ranges::count_if(
        replies, [&](const Reply& other) { return other.outcome.answer == reply.outcome.answer; });
  });
}

}  // namespace

const Dissent* Examination::dissent_of(std::string_view variant) const {
  const auto found = std::ranges::find(dissents, variant, &Dissent::variant);
  return found == dissents.end() ? nullptr : &*found;
}

Examiner::Examiner(const Registry& variants, Memory* memory)
    : variants_(variants), memory_(memory), solvers_(variants.size()) {}

Outcome Examiner::run(std::size_t variant, const Grid& grid, Want want) {
  if (!solvers_[variant]) solvers_[variant] = variants_[variant].make(memory_);
  try {
    return solvers_[variant]->solve(grid, want);
  } catch (const OutOfMemory&) {
    // The scratch memory of the others may be all that is in the way.
    for (auto& solver : solvers_) solver.reset();
    return variants_[variant].make(memory_)->solve(grid, want);
  }
}

Examination Examiner::examine(const Grid& grid) {
  // A solver may take another path when it is not asked for moves, so a share of the cases asks both ways.
  const bool both_ways = hash_of(grid) % 4 == 0;
  Examination result{.answered = std::vector<bool>(variants_.size())};
  std::vector<Reply> replies;
  replies.reserve(variants_.size());
  for (std::size_t i = 0; i < variants_.size(); ++i) {
    if (!variants_[i].takes(grid.size())) continue;
    try {
      Outcome outcome = run(i, grid, Want::moves);
      const bool again = both_ways && variants_[i].name != kReferenceVariant;
      const Answer without_moves = again ? run(i, grid, Want::answer).answer : outcome.answer;
      replies.push_back({&variants_[i], std::move(outcome), without_moves});
      result.answered[i] = true;
    } catch (const OutOfMemory&) {
      result.out_of_memory = true;
    } catch (const std::bad_alloc&) {
      result.out_of_memory = true;
    } catch (const std::exception& error) {
      result.dissents.push_back({variants_[i].name, concat("it threw: ", error.what()), {}});
    }
  }
  if (replies.empty()) return result;

  const Reply& trusted = most_trusted(replies);
  const Answer right = trusted.outcome.answer;
  const auto instead_of = [&](Answer given) {
    return concat(describe(given), ", and ", trusted.variant->name, " says ", describe(right));
  };
  const Outcome* replayed = nullptr;
  for (const Reply& reply : replies) {
    std::optional<std::string> why;
    if (reply.outcome.answer != right) {
      why = concat("it says ", instead_of(reply.outcome.answer));
    } else if (reply.without_moves != right) {
      why = concat("when not asked for moves it says ", instead_of(reply.without_moves));
    } else if (replayed == nullptr || replayed->moves != reply.outcome.moves) {
      why = flaw_in_moves(*reply.variant->puzzle, grid, reply.outcome);
      if (!why) replayed = &reply.outcome;
    }
    if (why) result.dissents.push_back({reply.variant->name, std::move(*why), reply.outcome});
  }
  result.accepted = replayed != nullptr ? *replayed : trusted.outcome;
  return result;
}

Examination examine_last(const Registry& variants, std::span<const Grid> cases, std::size_t max_memory) {
  MemoryBudget memory(max_memory);
  Examiner examiner(variants, &memory);
  Examination last;
  for (const Grid& grid : cases) last = examiner.examine(grid);
  return last;
}

}  // namespace gridrace
