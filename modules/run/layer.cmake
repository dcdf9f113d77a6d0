# gencode run: the rules for the watcher, which has none.
include_guard(GLOBAL)
_gencode_include(host build)
_gencode_include(run state shapes prepare report)
