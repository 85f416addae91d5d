gridrace_add_library(support USES Threads::Threads)
