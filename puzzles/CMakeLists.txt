gridrace_add_library(puzzles USES gridrace::support)
gridrace_use_highway(gridrace_puzzles pack_rows.cpp)
