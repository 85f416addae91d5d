gridrace_add_library(bench USES gridrace::judge USES_PRIVATELY benchmark::benchmark)
