# gencode run: what the watcher is told, before and while the command runs.
_gencode_include(plan forced)
_gencode_include(host job)
_gencode_include(run state calls prepare)
