// From a disagreement to files that show it again.
#pragma once

#include "reports/records.hpp"
#include "support/files.hpp"
#include "verify/examiner.hpp"
#include "verify/shrink.hpp"

namespace gridrace {

// Fills in the problem, the grid, and the right output and moves.
Finding finding_about(const Problem& problem, const Grid& grid, const Outcome& right);

// Saves the cases as STEM.in, or as STEM-1.in and so on if the format holds one case to a file. Returns the
// finding with its file and the `agree` command that replays it.
Finding saved(Finding finding, const Problem& problem, const Trial& trial, const fs::path& stem);

// Shrinks the cases for as long as this variant dissents on the last, and saves them under `folder`.
Finding shrink_dissent(const Problem& problem, const Registry& variants, const std::string& variant,
                       const Trial& trial, const fs::path& folder, const ShrinkOptions& options);

}  // namespace gridrace
